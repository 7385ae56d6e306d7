-- Why two ingredients count as alike: the classes that they share, and what each adds to their product.
select label, milk.weight * yogurt.weight as contribution
from features_of('milk') as milk
join features_of('yogurt') as yogurt using (class_id, label)
order by contribution desc, label;
