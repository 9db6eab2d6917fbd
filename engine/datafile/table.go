package datafile

import (
	"context"
	"fmt"
	"os"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// Table is a source as it is to be read. It is shared, and must not be changed.
type Table struct {
	Columns []model.Column
	// SourceColumns and Options are what a step saves to read the source the same way again.
	SourceColumns []model.SourceColumn
	Options       model.SourceOptions
	Notes         []Note
	Ambiguities   []Ambiguity
	// Doubts has an entry for each column.
	Doubts []model.Doubts
	// Partial is true when only the first rows are read, and Unverified when the rest were taken on trust.
	Partial, Unverified bool
	// Files are the paths that are read, with any copybook last, and Versions what each was when it was opened.
	Files, Versions []string
	// Lacking names, by column, the files of a pattern that do not have it.
	Lacking map[int][]string

	fields []field
	// reader gives the rows of every format that weft scans, and token is its name in SQL.
	reader *reader
	token  string
	// from reads files that DuckDB reads itself: Parquet, or the copy of a table that isKept.
	from    sqltree.Function
	isKept  bool
	isLarge bool
	// origins are the files or sheets in order. otherNames are those that from may give besides the columns'.
	origins    []origin
	otherNames []string
	// oneReader is true when from is one call that reads all the files.
	oneReader bool

	library *Library
	shown   string
	// keys are those under which the library answers with this table, if it is worth keeping.
	keys []key
}

// Note is something that a person should know about a read. The message does not name the source.
type Note struct {
	Warning bool
	Message string
}

// Pick selects a column, or else an origin, under the unquoted name As.
type Pick struct {
	Index  int
	As     string
	Origin model.Origin
}

// field is how one column is read.
type field struct {
	// stored is SQL for the value in the type that the file holds it in, and sql for the value in the column's type.
	stored, sql string
	storedType  model.Type
	// lossy is true when the step from stored to sql can lose values. rounded, if set, is the condition that it rounds one.
	lossy   bool
	rounded string
	// changed, if set, is SQL for the file's own value as text where stored is not exactly that, and otherwise for NULL.
	changed string
}

var textType = model.Of(model.Text)

// Column returns the name and type of what a pick selects.
func (t *Table) Column(pick Pick) model.Column {
	if pick.Origin != "" {
		return model.Column{Name: "weft_" + string(pick.Origin), Type: pick.Origin.Type()}
	}
	return t.Columns[pick.Index]
}

// ReadsInGroups reports whether Select needs memory for many rows at once, as it does for a Parquet file or a kept copy.
func (t *Table) ReadsInGroups() bool { return t.reader == nil || t.isKept }

// NeedsPass reports whether Losses would have to read a large source, which any query that reads those columns to the end spares it.
func (t *Table) NeedsPass(indexes []int) bool {
	return t.reader != nil && t.isLarge && len(t.reader.unread(indexes)) > 0
}

// Losses reports those of the columns that lose values, with up to examples of each.
// It fails where a table that is Unverified has not been read rightly in those columns.
func (t *Table) Losses(ctx context.Context, duck Duck, indexes []int, examples int) ([]model.Loss, error) {
	if t.reader != nil {
		if err := t.reader.finish(ctx, indexes); err != nil {
			return nil, err
		}
	}
	var losses []model.Loss
	for _, index := range indexes {
		f, column := t.fields[index], t.Columns[index]
		loss := model.Loss{Column: column.Name, Source: t.shown, Type: column.Type, Examples: []string{}}
		if f.mayLose() {
			if err := t.countConversions(ctx, duck, index, examples, &loss); err != nil {
				return nil, explain(t.shown, err)
			}
		}
		if t.reader != nil {
			lost := t.reader.lostIn(index)
			loss.Count += lost.Count
			loss.Examples = append(loss.Examples, lost.Commonest(examples-len(loss.Examples))...)
		}
		if loss.Count > 0 {
			losses = append(losses, loss)
		}
	}
	return losses, nil
}

// Keep stores a large, verified table as Parquet, from which later Opens of the same Source read it.
func (t *Table) Keep(ctx context.Context, duck Duck) error {
	if len(t.keys) == 0 {
		return nil
	}
	keeping := t.keys[0]
	keeping.settings += " kept"
	kept, err := t.library.tables.once(ctx, keeping, func() (*Table, error) { return t.store(ctx, duck) })
	if err != nil {
		return explain(t.shown, err)
	}
	for _, key := range t.keys {
		t.library.tables.remember(key, kept)
	}
	return nil
}

func (t *Table) store(ctx context.Context, duck Duck) (*Table, error) {
	kept := *t
	file, err := t.library.tempFile(&kept, ".parquet")
	if err != nil {
		return nil, err
	}
	file.Close()
	kept.from = sqltree.Function{readParquet(file.Name())}
	kept.isKept = true
	kept.keys = nil
	all := make([]int, t.reader.counter(rowCounter)+1)
	for i := range all {
		all[i] = i
	}
	query := "SELECT * FROM " + dialect.DuckDB.FromSQL(t.fromColumns(all...))
	if _, err := duck.Exec(ctx, copyTo(query, file.Name(), "FORMAT parquet")); err != nil {
		os.Remove(file.Name())
		return nil, err
	}
	return &kept, nil
}

func copyTo(query, path, options string) string {
	return fmt.Sprintf("COPY (\n%s\n) TO %s (%s, USE_TMP_FILE false)", query, dialect.Literal(path), options)
}
