create macro substitutes_of(wanted) as table
select target, count(*) as examples
from named_examples
where split = 'train' and source_id = (select ingredient_named(wanted))
group by target
order by examples desc, target;

comment on macro table substitutes_of is 'What replaces an ingredient in the training examples, commonest first.';
