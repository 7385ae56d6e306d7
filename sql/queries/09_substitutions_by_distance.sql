-- How far up the ontology a source and its target first meet. Null: they share no feature.
with meetings as (
    select example_id, min(greatest(source.hops, target.hops)) as hops
    from examples
    join features as source on source.ingredient_id = source_id
    join features as target on target.ingredient_id = target_id and target.class_id = source.class_id
    group by example_id
)
select hops, count(*) as examples
from examples
left join meetings using (example_id)
where split = 'train'
group by hops
order by hops;
