create macro ingredient_named(wanted) as (
    select coalesce(
        min(ingredient_id) filter (name = wanted),
        min(ingredient_id),
        error('No ingredient is spelled ' || wanted || '. See the table ingredient_names.')
    )
    from ingredient_names
    where replace(lower(name), '_', ' ') = replace(lower(trim(wanted)), '_', ' ')
);

comment on macro ingredient_named is 'The id of the ingredient with this spelling, in any case, with spaces or underscores.';
