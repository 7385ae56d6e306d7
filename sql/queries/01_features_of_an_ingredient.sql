-- The classes that describe butter, with their hops and weights.
select label, hops, weight
from features_of('butter');
