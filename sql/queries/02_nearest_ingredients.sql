-- The five ingredients most like cheddar. For embeddings, add: representation := 'flavorgraph'
select ingredient, cosine
from nearest('cheddar cheese', top := 5);
