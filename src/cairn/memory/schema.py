"""The file's format. Each entry of `MIGRATIONS` takes it one version further."""

MIGRATIONS = (
    """
    CREATE TABLE places (
        name TEXT PRIMARY KEY, dimension TEXT NOT NULL, x INT, y INT, z INT) STRICT;
    CREATE TABLE areas (
        name TEXT PRIMARY KEY, dimension TEXT NOT NULL,
        x1 INT, y1 INT, z1 INT, x2 INT, y2 INT, z2 INT) STRICT;
    CREATE TABLE chests (
        dimension TEXT NOT NULL, x INT, y INT, z INT, usable INT NOT NULL DEFAULT 0,
        contents TEXT, entrusted TEXT NOT NULL DEFAULT '{}',
        PRIMARY KEY (dimension, x, y, z)) STRICT;
    CREATE TABLE agenda (
        id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, body TEXT NOT NULL) STRICT;
    CREATE TABLE notes (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, text TEXT NOT NULL, time REAL NOT NULL,
        embedder TEXT, embedding BLOB, UNIQUE (kind, text)) STRICT;
    CREATE VIRTUAL TABLE notes_index USING fts5(
        text, content=notes, content_rowid=id, tokenize='porter unicode61');
    CREATE TRIGGER note_added AFTER INSERT ON notes BEGIN
        INSERT INTO notes_index (rowid, text) VALUES (new.id, new.text);
    END;
    CREATE TRIGGER note_removed AFTER DELETE ON notes BEGIN
        INSERT INTO notes_index (notes_index, rowid, text) VALUES ('delete', old.id, old.text);
    END;
    CREATE TABLE talk (
        id INTEGER PRIMARY KEY AUTOINCREMENT, speaker TEXT NOT NULL, text TEXT NOT NULL) STRICT;
    CREATE TABLE summary (one INTEGER PRIMARY KEY CHECK (one = 1), text TEXT NOT NULL) STRICT;
    CREATE TABLE players (
        name TEXT PRIMARY KEY, owner INT NOT NULL, lines INT NOT NULL, seen REAL NOT NULL) STRICT;
    CREATE TABLE sightings (
        kind TEXT NOT NULL, what TEXT NOT NULL, dimension TEXT NOT NULL, x INT, y INT, z INT,
        count INT NOT NULL, PRIMARY KEY (kind, what, dimension, x, y, z)) STRICT;
    CREATE TABLE plans (
        id INTEGER PRIMARY KEY AUTOINCREMENT, request TEXT NOT NULL, situation TEXT NOT NULL,
        steps TEXT NOT NULL, successes INT NOT NULL DEFAULT 0, failures INT NOT NULL DEFAULT 0,
        UNIQUE (request, situation, steps)) STRICT;
    CREATE TABLE sites (
        dimension TEXT NOT NULL, x INT NOT NULL, y INT NOT NULL, z INT NOT NULL,
        design TEXT NOT NULL, rotation INT NOT NULL, scaffold TEXT NOT NULL,
        PRIMARY KEY (dimension, x, y, z)) STRICT;
    """,
)
