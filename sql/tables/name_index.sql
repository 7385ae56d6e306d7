CREATE TABLE name_index (
    ingredient_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    plain VARCHAR NOT NULL,
    stem VARCHAR NOT NULL
);

COMMENT ON TABLE name_index IS 'One row a spelling of an ingredient, with the forms that typed text is looked up by.';
COMMENT ON COLUMN name_index.ingredient_id IS 'The ingredient that the spelling names.';
COMMENT ON COLUMN name_index.name IS 'The spelling as the vocabulary has it.';
COMMENT ON COLUMN name_index.plain IS 'Its words in lower case, without accents or punctuation, one space apart.';
COMMENT ON COLUMN name_index.stem IS 'The same words in the singular, each in its usual spelling.';
