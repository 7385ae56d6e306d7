-- The commonest pairs, and the share of its source's examples that each has.
with pairs as (
    select source, target, count(*) as examples
    from named_examples
    where split = 'train'
    group by source, target
)
select source, target, examples, round(examples / sum(examples) over (partition by source), 2) as share
from pairs
order by examples desc, source, target
limit 20;
