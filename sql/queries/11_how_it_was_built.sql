-- The settings of each build step, and what it made and dropped.
select step, settings, counts
from provenance
order by built_at, step;
