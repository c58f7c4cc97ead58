// @ts-check

// Times are ISO 8601 text in UTC and documents are JSON text, so that every database gives back
// exactly what it was given.

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('keys', table => {
    table.comment('Keys that are made once and kept');
    table.string('name').primary();
    table.string('value').notNullable();
  });

  await knex.schema.createTable('registrations', table => {
    table.comment('The clusters that entities of the catalog have announced');
    table.string('cluster').primary();
    table.text('entity_ref').notNullable();
    table.text('repository').notNullable();
    table.text('branch');
    table.text('path').notNullable();
  });

  await knex.schema.createTable('scans', table => {
    table.comment('How fresh each kind of answer about a cluster is');
    table.string('cluster').notNullable();
    table.string('kind').notNullable();
    table
      .text('source')
      .notNullable()
      .comment("The repository whose pull requests these are. Empty for the cluster's own");
    table.integer('requested_generation').notNullable().defaultTo(0);
    table.integer('written_generation').notNullable().defaultTo(0);
    table.integer('finished_generation').notNullable().defaultTo(0);
    table.string('last_success_at');
    table.string('failing_since');
    table.text('cause');
    table.boolean('unavailable').comment('The cause is that there is nothing to ask');
    table.primary(['cluster', 'kind', 'source']);
  });

  await knex.schema.createTable('heartbeats', table => {
    table.comment('Signs of life of the scheduled tasks that run long');
    table.string('task').primary();
    table.string('beat').notNullable().comment('New with every sign');
  });

  await knex.schema.createTable('renders', table => {
    table.comment('The last render of each cluster');
    table.string('cluster').primary();
    table.text('repository').notNullable();
    table.text('branch').notNullable();
    table.string('revision').notNullable();
    table.string('entry').notNullable().comment("A digest of the cluster's settings at the time");
    table.string('inputs').notNullable().comment('A digest of all that the render depends on');
    table
      .text('pins')
      .comment('The commits and branches that it read. Null when any ref may matter');
    table.string('version').notNullable().comment('Changes with any owner or object');
    table
      .text('unread_files')
      .notNullable()
      .comment('The YAML files that none of its owners reads');
  });

  await knex.schema.createTable('cluster_readings', table => {
    table.comment('What the last render of each cluster fetched, and what it got');
    table.string('cluster').primary();
    table.text('document').notNullable();
  });

  await knex.schema.createTable('sources', table => {
    table.comment('The repositories that each cluster reads beside the branch of its root');
    table.string('cluster').notNullable();
    table.text('repository').notNullable();
    table.text('address').notNullable();
    table.text('branches').notNullable().comment('Those that its owners follow');
    table.primary(['cluster', 'repository']);
  });

  await knex.schema.createTable('cluster_facts', table => {
    table.comment('What renders need to know of each running cluster');
    table.string('cluster').primary();
    table.text('document').notNullable();
  });

  await knex.schema.createTable('owners', table => {
    table.string('id').primary();
    table.string('cluster').notNullable().index();
    table.text('document').notNullable();
  });

  await knex.schema.createTable('objects', table => {
    table.string('id').primary();
    table.string('cluster').notNullable().index();
    table.string('owner_id').notNullable().index();
    table.text('facts').notNullable().comment('The little that entity matching needs');
    table.text('document').notNullable();
  });

  await knex.schema.createTable('pull_requests', table => {
    table.string('id').primary();
    table.text('repository').notNullable().index();
    table.string('version').notNullable().index().comment('New with every write');
    table.text('listing').notNullable().comment('What the forge says');
    table.text('diff').comment('The outcome of the last attempt to render it');
    table.text('readings').comment('What that attempt fetched, and what it got');
    table.string('common_part_id').comment('The rest of those two');
    table.text('comment').comment('The outcome of the last attempt to comment on it');
  });

  await knex.schema.createTable('common_parts', table => {
    table.comment('What many diffs have in common, since it comes from their target');
    table.string('id').primary();
    table.text('repository').notNullable().index();
    table.text('problems').notNullable();
    table.text('readings').notNullable();
  });

  await knex.schema.createTable('changes', table => {
    table.string('pull_request_id').notNullable();
    table.integer('position').notNullable().comment('The gravest change comes first');
    table.string('cluster').notNullable().index();
    table.text('facts').notNullable().comment('The little that entity matching needs');
    table.text('document').notNullable();
    table.primary(['pull_request_id', 'position']);
  });

  await knex.schema.createTable('observations', table => {
    table.comment('What the last drift scan of each cluster could and could not see');
    table.string('cluster').primary();
    table.string('version').notNullable();
    table.text('document').notNullable();
  });

  await knex.schema.createTable('findings', table => {
    table.string('id').primary();
    table.string('cluster').notNullable().index();
    table.text('document').notNullable();
    table.string('first_seen_at').notNullable();
    table.string('last_seen_at').comment('Null when the last successful scan saw it');
  });

  await knex.schema.createTable('baseline_events', table => {
    table.comment('Append only: the one table that no scan can rebuild');
    table.increments('sequence');
    table.string('type').notNullable();
    table.string('acceptance_id').notNullable();
    table.string('finding_id').notNullable().index();
    table.string('cluster').notNullable().index();
    table.text('actor').notNullable();
    table.string('occurred_at').notNullable();
    table.text('reason').notNullable();
    table.string('expires_at');
    table
      .text('document')
      .notNullable()
      .comment('The finding as it was accepted, and who imported the event');
    table.unique(['acceptance_id', 'type']);
  });

  await knex.schema.createTable('notified_news', table => {
    table.comment('The drift and the expiries that owners have been notified of');
    table.string('id').primary();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of [
    'notified_news',
    'baseline_events',
    'findings',
    'observations',
    'changes',
    'common_parts',
    'pull_requests',
    'objects',
    'owners',
    'cluster_facts',
    'sources',
    'cluster_readings',
    'renders',
    'heartbeats',
    'scans',
    'registrations',
    'keys',
  ]) {
    await knex.schema.dropTable(table);
  }
};
