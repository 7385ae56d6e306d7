-- The least certain links.
select ingredient, label, matched, round(score, 2) as score
from named_links
order by named_links.score, ingredient, label
limit 20;
