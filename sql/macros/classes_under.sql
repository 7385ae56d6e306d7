create macro classes_under(wanted) as table
with recursive below (class_id) as (
    select unnest(coalesce(list(class_id), error('No class has the id or label ' || wanted || '. See the table classes.')))
    from classes
    where class_id = wanted or lower(label) = lower(wanted)
    union
    select class_parents.class_id from class_parents join below on parent_id = below.class_id
)
select class_id, label
from below
join classes using (class_id)
order by label, class_id;

comment on macro table classes_under is 'A class, given by id or label, and all its subclasses at any depth.';
