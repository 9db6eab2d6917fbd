package sqlite

/*
int sqlite3_db_config(void *, int, ...);

static int weftEnforceKeys(void *db, int on) {
	const int enableForeignKeys = 1002;
	return sqlite3_db_config(db, enableForeignKeys, on, (int *)0);
}
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"weft/engine"
	"weft/engine/internal/bridge"
)

// EnforceKeys turns foreign keys on or off. The pragma does nothing inside a transaction, so this uses the handle that the driver keeps private.
func (d *Database) EnforceKeys(ctx context.Context, on bool) error {
	return d.run(ctx, fmt.Sprint("-- foreign keys: ", on), 0, func() error {
		setting := C.int(0)
		if on {
			setting = 1
		}
		if C.weftEnforceKeys(reflect.ValueOf(d.conn).Elem().FieldByName("db").UnsafePointer(), setting) != 0 {
			return errors.New("SQLite cannot switch its foreign keys")
		}
		return nil
	})
}

// KeysFrom lists a table's foreign keys.
func (d *Database) KeysFrom(ctx context.Context, table engine.Table) ([]bridge.ForeignKey, error) {
	return d.foreignKeys(ctx, "child", table)
}

// KeysTo lists the foreign keys that refer to a table.
func (d *Database) KeysTo(ctx context.Context, table engine.Table) ([]bridge.ForeignKey, error) {
	return d.foreignKeys(ctx, "parent", table)
}

// foreignKeys leaves out those whose parent is not there. One that names no columns refers to the primary key.
func (d *Database) foreignKeys(ctx context.Context, side string, table engine.Table) (keys []bridge.ForeignKey, err error) {
	rows, err := d.texts(ctx, `SELECT child.name, k.id, parent.name, k."from",
			coalesce(k."to", (SELECT name FROM pragma_table_info(parent.name, 'main') WHERE pk = k.seq + 1)), k.on_delete NOT IN ('NO ACTION', 'RESTRICT')
		FROM main.sqlite_schema AS child JOIN pragma_foreign_key_list(child.name, 'main') AS k
		JOIN main.sqlite_schema AS parent ON parent.type = 'table' AND parent.name = k."table" COLLATE NOCASE
		WHERE child.type = 'table' AND `+side+".name = "+literal(nameIn(table.SQL))+" ORDER BY 1, 2, k.seq")
	named := func(name string) engine.Table { return engine.Table{Name: name, SQL: sqlOf(name)} }
	for _, parts := range bridge.Groups(rows, 2) {
		keys = append(keys, bridge.ForeignKey{
			Child: named(parts[0][0].Text), Parent: named(parts[0][2].Text),
			ChildColumns: bridge.Column(parts, 3), ParentColumns: bridge.Column(parts, 4), Cascades: parts[0][5].Text == "1",
		})
	}
	return keys, err
}
