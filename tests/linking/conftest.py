import polars as pl
import pytest

from kgfood.ontology.model import Ontology

# A made-up ontology in FoodOn's style. Each line is: label < parent | kind: name | ...
CLASSES = """
food product
organism
food container
plant food product < food product
dairy food product < food product
seafood product < food product
apple food product < plant food product
apple (whole, raw) < apple food product
apple pie < apple food product
apple (dried) < apple food product
apple tree < organism
apricot (whole, raw) < plant food product
apricot food product < plant food product
artichoke (whole, raw) < plant food product
artichoke heart (frozen) < plant food product
almond (dry, roasted) < plant food product
nut (roasted) < plant food product
scallion < plant food product | exact: spring onion | related: salad onion
onion < plant food product | exact: https://example.org/wiki/Bulb
jalapeño pepper < plant food product
lemon < plant food product
lemon grass < plant food product
grass < organism
mushroom < plant food product
molasses < food product
couscous < plant food product
cornstarch < plant food product
oatmeal (cooked) < plant food product
meal < food product
broccoli < plant food product
kidney bean < plant food product
red bean < plant food product
sugar < food product
syrup < food product
sugar syrup < syrup
icing or frosting food product < food product
7 up < food product
butter < dairy food product
imitation butter < food product
dairy creamer < dairy food product
nondairy creamer < food product
cow milk < dairy food product
goat milk (raw) < dairy food product
goat and cow milk < dairy food product
cow milk (1% fat) < cow milk
cow milk (2% fat) < cow milk
chocolate milk < dairy food product
milk chocolate < food product
cheese < dairy food product
cottage cheese < cheese
cottage cheese (lowfat) < cottage cheese
cheddar cheese < cheese
sausage < food product
chorizo < sausage
sea bass < seafood product
albacore < seafood product
piece(s) of chicken kidney (raw) < food product
tortilla < food product
flour < plant food product
tortilla flour < flour
vermouth < food product
vermouth sweet < vermouth
soup < food product
soup (condensed, canned) < soup
tomato soup < soup
ham < food product
ham (cooked) < ham
pepper (raw) < plant food product | exact: pepper
peppercorn product < plant food product | exact: pepper
salt < food product
spinach food product < plant food product
spinach (whole, raw) < spinach food product | exact: spinach
pork < food product
roast beef < food product
beef steak < food product
hen egg yolk < food product
egg yolk powder < food product
milk (vitamin d added) < dairy food product
14590 - apples (efsa foodex2)
001  citrus fruits (fc) (ccpr)
jar < food container
obsolete pear < plant food product | exact: pear
"""


def made_up(text, prefix="FOOD", language="en"):
    """An ontology whose class ids are the prefix and the label, so that tests can name classes by label."""
    classes, labels, parents = [], [], []
    for line in text.strip().splitlines():
        head, *synonyms = line.split(" | ")
        label, *above = head.split(" < ")
        class_id = f"{prefix}:{label}"
        classes.append((class_id, label, label.startswith("obsolete")))
        labels.append((class_id, label, "label", language))
        labels += [(class_id, *reversed(synonym.split(": ")), language) for synonym in synonyms]
        parents += [(class_id, f"{prefix}:{parent}") for parent in above]
    return Ontology(
        pl.DataFrame(classes, ["class_id", "label", "deprecated"], orient="row"),
        pl.DataFrame(
            labels, dict.fromkeys(["class_id", "label", "kind", "language"], pl.String), orient="row"
        ),
        pl.DataFrame(parents, dict.fromkeys(["class_id", "parent_id"], pl.String), orient="row"),
    )


@pytest.fixture(scope="session")
def ontology_of():
    return made_up


@pytest.fixture(scope="session")
def foods():
    return made_up(CLASSES)
