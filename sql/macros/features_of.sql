create macro features_of(wanted) as table
select class_id, label, hops, weight
from named_features
where ingredient_id = (select ingredient_named(wanted))
order by hops, label, class_id;

comment on macro table features_of is 'The classes that describe an ingredient, nearest first.';
