-- A Beckon package: one SQLite file that holds the same documents and assets as a source folder.
--
-- Beckon reads only these columns, and refuses a view or a generated column in their place. Any other table, column,
-- index, view or trigger is yours: Beckon runs none of them, and keeps them when it writes, as it does WAL mode.

-- "BCKN"
PRAGMA application_id = 0x42434B4E;

-- The `format` that package.xml states. One higher than Beckon knows is refused by name.
PRAGMA user_version = 1;

-- Each document, byte for byte. Its path is relative, has forward slashes and ends in .xml; one is package.xml.
-- Documents load in bytewise order of path.
CREATE TABLE definition (path TEXT PRIMARY KEY NOT NULL, xml BLOB NOT NULL);

-- Each file under assets/, by its path without that prefix.
CREATE TABLE asset (path TEXT PRIMARY KEY NOT NULL, sha256 TEXT NOT NULL REFERENCES blob (sha256));

-- The bytes of the assets, each once, by their SHA-256 in lower-case hexadecimal.
CREATE TABLE blob (sha256 TEXT PRIMARY KEY NOT NULL, data BLOB NOT NULL);
