package main

import (
	_ "embed"
	"fmt"
	"os"
	"time"
)

//go:embed calamine_summary.py
var calamineSummary string

// workbooks compares a run over a workbook with python-calamine, and shows that its peak does not grow with the rows.
func (b *bench) workbooks() {
	const rows = 200_000
	noCalamine := b.command(program{args: []string{"python3", "-c", "import python_calamine"}}).Run()
	if noCalamine != nil {
		fmt.Println("  python-calamine is not installed")
	}
	for _, style := range []workbookStyle{inlineTexts, sharedTexts} {
		run := func(rows int) program { return b.weft(summary.flow(b.workbook(style, rows), "weft.csv")) }
		b.time(run(rows))
		b.time(b.handWritten(summary, fmt.Sprintf("(FROM 'lineitem.parquet' LIMIT %d)", rows)))
		b.sameBytes()
		if noCalamine == nil {
			calamine := program{args: []string{"python3", "-c", calamineSummary, b.workbook(style, rows)}}
			b.race(style.name+" texts, against calamine", b.rounds, run(rows), calamine)
			b.sameValues()
		}
		once, tenfold := b.time(run(longSheet/10)), b.time(run(longSheet))
		fmt.Printf("  %-34s %5.2f×  peak %d MB / %d MB\n",
			style.name+" texts, ten times the rows", float64(tenfold.peak)/float64(once.peak), tenfold.peak, once.peak)
	}
}

const (
	longSheet = 1_000_000
	// smallFile is the rows of the file that a large one is compared with.
	smallFile = 1000
)

// firstRows times the editor's first rows of a million in each format, against a small file of that format.
func (b *bench) firstRows() {
	price := b.field("lineitem.csv", 5, priceField)
	opening := func(file string) func() time.Duration {
		return func() time.Duration {
			start := time.Now()
			t := b.openEditor(file)
			defer t.close()
			t.waitFor(price)
			return time.Since(start)
		}
	}
	compare := func(name string, file func(rows int) string) {
		b.compare(name, opening(file(longSheet)), opening(file(smallFile)))
	}
	for _, style := range []workbookStyle{inlineTexts, sharedTexts, mergedLabels} {
		compare("workbook, "+style.name, func(rows int) string { return b.workbook(style, rows) })
	}
	compare("every sheet, of 1,000 rows each", b.everySheet)
	for _, format := range []struct{ name, file, options string }{
		{"JSON array", "array.json", "ARRAY"},
		{"JSON Lines", "lines.jsonl", "FORMAT json"},
		{"gzipped CSV", "packed.csv.gz", "HEADER"},
		{"Parquet", "rows.parquet", "FORMAT parquet"},
	} {
		compare(format.name, func(rows int) string { return b.export(rows, format.file, format.options) })
	}
	compare("JSON in an object", b.envelope)
	for _, file := range [][2]string{
		{"CSV", "small.csv"}, {"JSON", b.envelope(smallFile)}, {"Parquet", b.export(smallFile, "rows.parquet", "FORMAT parquet")},
	} {
		compare("pattern of 1,000 "+file[0]+" files", func(rows int) string { return b.copies(rows, file[1]) })
	}
}

// madeOnce returns the name of a file or folder, which is written under another unless it is there.
func (b *bench) madeOnce(rows int, ending string, write func(name string)) string {
	name := fmt.Sprintf("%d-%s", rows, ending)
	if !b.has(name) {
		check(os.RemoveAll(b.path("new-" + name)))
		write("new-" + name)
		check(os.Rename(b.path("new-"+name), b.path(name)))
	}
	return name
}

func (b *bench) export(rows int, ending, options string) string {
	return b.madeOnce(rows, ending, func(name string) {
		b.time(b.duckdb(fmt.Sprintf("COPY (FROM 'lineitem.parquet' LIMIT %d) TO '%s' (%s)", rows, name, options)))
	})
}

func (b *bench) envelope(rows int) string {
	return b.madeOnce(rows, "envelope.json", func(name string) {
		const script = `(echo '{"page": 1, "data":'; cat "$0"; echo ', "more": false}') > "$1"`
		b.time(program{args: []string{"sh", "-c", script, b.export(rows, "array.json", "ARRAY"), name}})
	})
}

// copies returns the pattern of enough copies of a small file.
func (b *bench) copies(rows int, file string) string {
	return b.madeOnce(rows, "copies-of-"+file, func(folder string) {
		check(os.Mkdir(b.path(folder), 0o750))
		content := must(os.ReadFile(b.path(file)))
		for i := range rows / smallFile {
			check(os.WriteFile(b.path(fmt.Sprintf("%s/%04d-%s", folder, i, file)), content, 0o600))
		}
	}) + "/*"
}

// everySheet returns a workflow, since only that can name the sheets.
func (b *bench) everySheet(rows int) string {
	flow := fmt.Sprintf(`{source: %s, source_options: {sheet: "*"}, target_columns: [{target: price, source: l_extendedprice}]}`,
		b.workbook(manySheets, rows))
	return b.madeOnce(rows, "sheets.yaml", func(name string) { check(os.WriteFile(b.path(name), []byte(flow), 0o600)) })
}
