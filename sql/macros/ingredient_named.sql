create macro ingredient_named(wanted) as (
    select coalesce(
        min(ingredient_id) filter (name = wanted),
        min(ingredient_id),
        error('No ingredient is spelled ' || wanted || '. See the table ingredient_names.')
    )
    from ingredient_names
    where replace(strip_accents(lower(name)), '_', ' ') = replace(strip_accents(lower(trim(wanted))), '_', ' ')
);

comment on macro ingredient_named is 'The id of the ingredient with this spelling, whatever its case, accents and underscores.';
