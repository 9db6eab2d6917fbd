package start

import (
	"fmt"
	"path/filepath"

	"weft/engine/datafile"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
)

// DataItems lists data files, and before the first of several that are alike a pattern for them all.
func DataItems(names []string, item func(name, detail string) dialog.Item) (items []dialog.Item) {
	families := map[string][]datafile.Family{}
	for _, family := range datafile.Families(names) {
		families[family.Files[0]] = append(families[family.Files[0]], family)
	}
	for _, name := range names {
		for _, family := range families[name] {
			all := item(family.Pattern, fmt.Sprintf("all %s like %s", screen.Count(len(family.Files), "file"), filepath.Base(name)))
			all.Aliases = append([]string{"all files like this one"}, family.Files...)
			items = append(items, all)
		}
		items = append(items, item(name, "data file"))
	}
	return items
}
