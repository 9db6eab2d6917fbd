package datafile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
)

// appendParquet writes the file anew, since Parquet cannot grow in place.
func appendParquet(ctx context.Context, w *writer) (int64, error) {
	query, columns, err := w.typedQuery(ctx)
	if err != nil {
		return 0, err
	}
	old, err := w.describeParquet(ctx)
	if err != nil {
		return 0, w.fail(fmt.Errorf("rows cannot be appended: %w", err))
	}
	if _, err := w.arrange(model.ColumnNames(dialect.Columns(old.fields))); err != nil {
		return 0, w.fail(err)
	}
	fitted, err := fit.New(dialect.DuckDB, columns, old.fields)
	if err != nil {
		return 0, w.fail(err)
	}
	added := w.scratch("added")
	count, err := w.duck.Exec(ctx, copyTo(query, added, "FORMAT parquet"))
	if err != nil {
		return 0, err
	}
	rows := readParquet(added)
	if err := fitted.Check(w.Shown, rows, func(query string) ([]model.Row, error) { return engine.Rows(ctx, w.duck, query) }); err != nil {
		return 0, err
	}
	kept := make([]string, len(old.fields))
	values := make([]string, len(old.fields))
	for i, field := range old.fields {
		native := cmp.Or(field.Native, dialect.DuckDB.TypeName(field.Type))
		name := quoteName(field.Name)
		kept[i] = "CAST(" + name + " AS " + native + ") AS " + name
		values[i] = "CAST(NULL AS " + native + ")"
		if position := slices.Index(fitted.Names, field.Name); position >= 0 {
			values[i] = "CAST(" + fitted.Values[position] + " AS " + native + ")"
		}
	}
	all := fmt.Sprintf("SELECT %s FROM %s UNION ALL SELECT %s FROM %s", strings.Join(kept, ", "), old.from, strings.Join(values, ", "), rows)
	if _, err := w.duck.Exec(ctx, copyTo(all, w.area.Path(), strings.Join(old.options, ", "))); err != nil {
		return 0, w.fail(err)
	}
	return count, w.fail(cmp.Or(w.refuseOtherTypes(ctx, old), w.refuseOtherValues(ctx, old)))
}

// parquetFile is what a Parquet file's next version must have again.
type parquetFile struct {
	from     string
	fields   []dialect.Field
	leaves   []parquetLeaf
	hasInt96 bool
	// options are those of the COPY that writes it.
	options []string
}

// parquetLeaf is a column that holds values, perhaps within a list or struct.
type parquetLeaf struct {
	name string
	// kind names its type, leaving aside the ways of storing it that readers do not tell apart.
	kind string
}

const (
	int96Kind     = "a timestamp in 96 bits"
	millisKind    = "a timestamp in milliseconds"
	utcMillisKind = "a timestamp in milliseconds of UTC"
)

func (w *writer) parquetLeaves(ctx context.Context, path string) (leaves []parquetLeaf, err error) {
	query := fmt.Sprintf(`SELECT name, CASE WHEN type = 'INT96' THEN '%s'
			WHEN logical_type LIKE 'TimestampType(isAdjustedToUTC=0%%MilliSeconds%%' THEN '%s'
			WHEN converted_type = 'TIMESTAMP_MILLIS' OR logical_type LIKE 'TimestampType%%MilliSeconds%%' THEN '%s'
			WHEN converted_type = 'DECIMAL' OR logical_type LIKE 'Decimal%%' THEN format('DECIMAL({},{})', "precision", scale)
			WHEN converted_type = 'TIME_MILLIS' THEN 'a time in milliseconds' WHEN logical_type LIKE 'Float16%%' THEN 'FLOAT16'
			ELSE duckdb_type END
		FROM parquet_schema(%s) WHERE type IS NOT NULL ORDER BY column_id`, int96Kind, millisKind, utcMillisKind, pathsSQL(path))
	err = w.duck.Query(ctx, query, func(row model.Row) error {
		leaves = append(leaves, parquetLeaf{name: row[0].Text, kind: row[1].Text})
		return nil
	})
	return leaves, err
}

func (w *writer) describeParquet(ctx context.Context) (file parquetFile, err error) {
	if file.leaves, err = w.parquetLeaves(ctx, w.Path); err != nil {
		return file, err
	}
	has := func(kind string) bool {
		return slices.ContainsFunc(file.leaves, func(leaf parquetLeaf) bool { return leaf.kind == kind })
	}
	file.from = readParquet(w.Path)
	file.options = []string{"FORMAT parquet"}
	file.hasInt96 = has(int96Kind)
	if file.hasInt96 {
		file.options = append(file.options, "WRITE_TIMESTAMP_AS_INT96 true")
	}
	if has(utcMillisKind) {
		file.options = append(file.options, "TIMESTAMP_IS_ADJUSTED_TO_UTC true")
	}
	if file.fields, err = w.duck.Fields(ctx, "SELECT * FROM "+file.from); err != nil {
		return file, err
	}
	for i, field := range file.fields {
		// DuckDB reads milliseconds as microseconds, and would write them so.
		if slices.Contains(file.leaves, parquetLeaf{field.Name, millisKind}) || slices.Contains(file.leaves, parquetLeaf{field.Name, utcMillisKind}) {
			file.fields[i].Storage = dialect.Storage{Native: "TIMESTAMP_MS", Keeps: "date_trunc('millisecond', $1) = $1"}
		}
	}
	settings, err := w.parquetSettings(ctx, file.fields)
	file.options = append(file.options, settings...)
	return file, err
}

// parquetSettings returns the options that give the next version the file's metadata, compression and field ids.
func (w *writer) parquetSettings(ctx context.Context, fields []dialect.Field) (options []string, err error) {
	path := pathsSQL(w.Path)
	pairs, err := engine.Rows(ctx, w.duck, "SELECT decode(key), hex(value) FROM parquet_kv_metadata("+path+")")
	if err != nil {
		return nil, err
	}
	var entries []string
	for _, pair := range pairs {
		entries = append(entries, fmt.Sprintf("%s: unhex('%s')", dialect.Literal(pair[0].Text), pair[1].Text))
	}
	if len(entries) > 0 {
		options = append(options, "KV_METADATA {"+strings.Join(entries, ", ")+"}")
	}
	codecs, err := engine.Texts(ctx, w.duck, "SELECT compression FROM parquet_metadata("+path+") LIMIT 1")
	if err != nil {
		return nil, err
	}
	for _, codec := range codecs {
		options = append(options, "COMPRESSION "+dialect.Literal(codec))
	}
	nodes, err := engine.Rows(ctx, w.duck, "SELECT name, coalesce(num_children, 0), field_id FROM parquet_schema("+path+") ORDER BY column_id")
	if err != nil {
		return nil, err
	}
	if ids := topFieldIDs(nodes[1:]); len(ids) == len(fields) {
		options = append(options, "FIELD_IDS {"+strings.Join(ids, ", ")+"}")
	}
	return options, nil
}

// topFieldIDs lists the ids of a schema's own columns. nodes has each one's name, number of children and id, depth first.
func topFieldIDs(nodes []model.Row) (ids []string) {
	inner := 0
	for _, node := range nodes {
		if inner > 0 {
			inner--
		} else if !node[2].Null {
			ids = append(ids, dialect.Literal(node[0].Text)+": "+node[2].Text)
		}
		children, _ := strconv.Atoi(node[1].Text)
		inner += children
	}
	return ids
}

// refuseOtherTypes keeps the old file where the new one could not be given its types.
func (w *writer) refuseOtherTypes(ctx context.Context, old parquetFile) error {
	leaves, err := w.parquetLeaves(ctx, w.area.Path())
	if err != nil {
		return err
	}
	for i, leaf := range old.leaves {
		if i >= len(leaves) || leaves[i].kind != leaf.kind {
			return fmt.Errorf("its column %q is %s, which weft cannot write there, so it is left as it is. "+
				"Write the rows to another file, and read both with a pattern",
				leaf.name, leaf.kind)
		}
	}
	return nil
}

// refuseOtherValues keeps the old file where its timestamps have nanoseconds, which DuckDB does not write in 96 bits.
func (w *writer) refuseOtherValues(ctx context.Context, old parquetFile) error {
	if !old.hasInt96 {
		return nil
	}
	read := func(path string) string {
		return "FROM read_parquet(" + pathsSQL(path) + ", hive_partitioning = false, int96_as = 'struct')"
	}
	changed, err := engine.Rows(ctx, w.duck, fmt.Sprintf("SELECT 1 FROM (%s EXCEPT %s) LIMIT 1", read(w.Path), read(w.area.Path())))
	if err == nil && len(changed) > 0 {
		return errors.New("its timestamps would lose their nanoseconds, so it is left as it is. " +
			"Write the rows to another file, and read both with a pattern")
	}
	return err
}
