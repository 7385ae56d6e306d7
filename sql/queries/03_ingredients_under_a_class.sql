-- Every ingredient under a class, at any depth. A class id works as well as a label.
select ingredient
from ingredients_under('dairy food product');
