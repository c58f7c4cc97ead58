import { run } from '../process/run';
import { Server } from '../process/Server';
import { Workspace } from '../process/Workspace';

/** A running PostgreSQL, and its superuser. */
export class Postgres {
  private databases = 0;

  constructor(
    private readonly workspace: Workspace,
    readonly server: Server,
    /** As knex and `backend.database.connection` take it. */
    readonly connection: { host: string; port: number; user: string; password: string },
  ) {}

  /** `backend.database` for a new installation. Backends that are given the same one are replicas. */
  newInstallation() {
    return { client: 'pg', prefix: `${this.newName()}_`, connection: this.connection };
  }

  /** Makes an empty database, and gives knex's configuration for it. */
  async createDatabase() {
    const database = this.newName();
    await this.query(`create database ${database}`);
    return { client: 'pg', connection: { ...this.connection, database } };
  }

  /** Runs SQL with psql, and gives the rows as lines. */
  async query(sql: string, database = 'postgres'): Promise<string> {
    const { host, port, user, password } = this.connection;
    const output = await run(
      'psql',
      [`--host=${host}`, `--port=${port}`, `--username=${user}`, '-XAtc', sql, database],
      { env: { PATH: process.env.PATH, PGPASSWORD: password } },
    );
    return output.trim();
  }

  /** Stops the server and removes its state. */
  stop(): Promise<void> {
    return this.workspace.close();
  }

  private newName(): string {
    return `sandbox${++this.databases}`;
  }
}
