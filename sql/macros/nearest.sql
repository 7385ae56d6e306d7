create macro nearest(wanted, representation := 'foodon', top := 10) as table
with anchor as (
    select ingredient_named(wanted) as id
),
-- The one-hot part of a foodon vector adds 1 to its squared length, and nothing to a product with another.
lengths as (
    select ingredient_id, sqrt(1 + sum(weight * weight)) as length
    from features
    where representation = 'foodon'
    group by ingredient_id
),
by_classes as (
    select other.ingredient_id, sum(own.weight * other.weight / own_length.length / other_length.length) as cosine
    from features as own
    join features as other using (class_id)
    join lengths as own_length on own_length.ingredient_id = own.ingredient_id
    join lengths as other_length on other_length.ingredient_id = other.ingredient_id
    where own.ingredient_id = (select id from anchor)
    group by other.ingredient_id
),
by_vectors as (
    select other.ingredient_id, list_cosine_similarity(own.vector, other.vector) as cosine
    from embeddings as own, embeddings as other
    where own.name = representation and other.name = representation and own.ingredient_id = (select id from anchor)
),
unknown as (
    select error(wanted || ' has no vector in embeddings named ' || representation || '. See the view embeddings.')::integer, 0
    where representation not in ('foodon', 'one-hot')
        and not exists (select 1 from embeddings where name = representation and ingredient_id = (select id from anchor))
)
select name as ingredient, round(cosine, 6) as cosine
from (from by_classes union all from by_vectors union all from unknown)
join ingredients using (ingredient_id)
where ingredient_id <> (select id from anchor)
order by 2 desc, ingredient
limit top;

comment on macro table nearest is 'The ingredients most like one, by cosine. Options: representation := ''foodon'' or the name of any embeddings, and top := 10.';
