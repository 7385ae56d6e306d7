create table provenance (
    step varchar not null,
    fingerprint varchar not null,
    inputs varchar not null,
    settings varchar not null,
    counts varchar not null,
    kgfood_version varchar not null,
    built_at timestamp not null
);

comment on table provenance is 'One row a build step, as it last ran.';
comment on column provenance.step is 'Its name, such as dataset, ontology, links or features.';
comment on column provenance.fingerprint is 'A hash of its inputs and settings.';
comment on column provenance.inputs is 'JSON: the SHA-256 of each file, the fingerprint of each earlier step, and versions.';
comment on column provenance.settings is 'JSON: the settings chosen. A rebuild uses them again.';
comment on column provenance.counts is 'JSON: what it made, and what it dropped and why.';
comment on column provenance.kgfood_version is 'The release that ran it.';
comment on column provenance.built_at is 'When it ran, in UTC.';
