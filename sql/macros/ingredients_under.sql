create macro ingredients_under(wanted) as table
select distinct ingredient_id, ingredient
from named_links
where class_id in (select class_id from classes_under(wanted))
order by ingredient;

comment on macro table ingredients_under is 'The ingredients linked to a class, given by id or label, or to any class under it.';
