package datafile

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"weft/model/edit"
)

func TestEveryFormatIsComplete(t *testing.T) {
	for _, f := range formats {
		readers := []bool{f.openCells != nil, f.openTyped != nil, f.openDescribed != nil}
		if len(slices.DeleteFunc(readers, func(has bool) bool { return !has })) != 1 {
			t.Errorf("%s needs exactly one reader", f.Name())
		}
		for _, extension := range f.Extensions {
			if found, _ := FormatOf("Orders" + strings.ToUpper(extension)); found != f {
				t.Errorf("%s does not lead to its format", extension)
			}
			if IsFile("orders"+extension+".gz") != f.compressible {
				t.Errorf("%s.gz is taken for a file: %v", extension, !f.compressible)
			}
			// model is below this package, so it has its own list.
			if stem := edit.Stem("orders"+extension, ""); stem != "orders" {
				t.Errorf("a step for orders%s would be named %s. Add the extension to model/edit", extension, stem)
			}
		}
	}
}

func TestOneRecordAddsAFormat(t *testing.T) {
	known := formats
	t.Cleanup(func() { formats = known })
	formats = append([]*Format{
		{Extensions: []string{".read"}, Delimiter: "|", openCells: openCSV},
		{Extensions: []string{".write"}, Delimiter: "|", openCells: openCSV, write: writeCSV},
	}, known...)
	for _, c := range []struct {
		name   string
		append bool
		want   string
	}{
		{"a.read", false, "does not write them. End the name in .write, .csv, .tsv"},
		{"a.write", true, "rows cannot be appended to such a file"},
		{"a.other", false, ".ndjson, .read, .write or .xlsx"},
	} {
		err := CheckDestination(Destination{Path: filepath.Join(t.TempDir(), c.name), Shown: c.name, Append: c.append})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %q", c.name, err, c.want)
		}
	}
}
