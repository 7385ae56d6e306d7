-- The least certain links.
select ingredient, label, matched, score
from named_links
order by score, ingredient, label
limit 20;
