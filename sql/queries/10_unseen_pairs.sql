-- The share of held-out examples whose pair never occurs in training: counting cannot find those.
with taught as (
    select distinct source_id, target_id, true as seen from examples where split = 'train'
)
select split, count(*) as examples, round(avg((seen is null)::integer), 3) as unseen_share
from examples
left join taught using (source_id, target_id)
where split <> 'train'
group by split
order by split;
