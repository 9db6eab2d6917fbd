package catalog_test

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"weft/sqlgen/catalog"
	"weft/sqlgen/dialect"
)

var update = flag.Bool("update", false, "rewrite docs/functions.md and the golden SQL from the catalogue")

const referencePath = "../../docs/functions.md"

func TestReferencePageIsCurrent(t *testing.T) {
	page := referencePage()
	if *update {
		if err := os.WriteFile(referencePath, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if saved, err := os.ReadFile(referencePath); err != nil || string(saved) != page {
		t.Errorf("docs/functions.md is stale (%v). Run: go test ./sqlgen/catalog -run Reference -update", err)
	}
}

func referencePage() string {
	var page strings.Builder
	page.WriteString("<!-- Made by: go test ./sqlgen/catalog -run Reference -update -->\n# Functions\n\n" +
		"[expressions.md](expressions.md) describes the language, and `weft functions WORD` searches this list.\n" +
		"Arguments in square brackets are optional. Each example runs as a test. Those that name a column read\n" +
		"this table, which subqueries see as `sample`, and their results list its rows with semicolons between.\n\n")
	var names []string
	for _, column := range catalog.Sample.Columns {
		names = append(names, column.Name)
	}
	writeTable(&page, names, catalog.Sample.Rows)
	for _, group := range catalog.Groups() {
		var rows [][]string
		for _, f := range catalog.Functions() {
			if f.Group == group {
				rows = append(rows, functionRow(f))
			}
		}
		fmt.Fprintf(&page, "\n## %s\n\n", group)
		writeTable(&page, []string{"Function", "Gives", "Example", "Result", "Engines"}, rows)
	}
	page.WriteString("\n## Cleaners\n\n")
	var rows [][]string
	for _, c := range catalog.Cleaners() {
		rows = append(rows, []string{c.Group, code(c.Usage()), c.Description, shown(c.Before), shown(c.After)})
	}
	writeTable(&page, []string{"Group", "Cleaner", "Does", "Before", "After"}, rows)
	return page.String()
}

func functionRow(f catalog.Function) []string {
	description, engines := f.Description, "all"
	if len(f.Aliases) > 0 {
		description += " Also `" + strings.Join(f.Aliases, "`, `") + "`."
	}
	if len(f.Engines()) < len(dialect.All) {
		engines = strings.Join(f.Engines(), ", ")
	}
	return []string{code(f.Signature), description, code(f.Example), code(f.Result), engines}
}

func code(text string) string { return "`" + text + "`" }

func shown(value string) string {
	if value == "NULL" {
		return value
	}
	return code(strconv.Quote(value))
}

func writeTable(page *strings.Builder, header []string, rows [][]string) {
	fmt.Fprintf(page, "| %s |\n%s|\n", strings.Join(header, " | "), strings.Repeat("|---", len(header)))
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprintf(page, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
		}
		page.WriteString("|\n")
	}
}
