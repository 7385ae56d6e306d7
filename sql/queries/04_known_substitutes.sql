-- What people used instead of butter, in the training examples.
select target, examples
from substitutes_of('butter')
limit 10;
