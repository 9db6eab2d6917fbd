package main

import (
	"os"
	"strings"
)

// keyed is the mapping with the rest of the rows' key.
var keyed = job{name: "mapping", step: strings.TrimSuffix(mapping.step, "]") + ", {target: line, source: l_linenumber}]"}

const (
	ofEachRow = `{not_null: [id, shipped]}, {each: "result.net >= 0"}, {min_rows: 1}`
	ofAllRows = `{unique: [id, line]}, {overall: "func.sum(result.net) > 0"}, {exists_in: {columns: mode, source: modes.csv}}`
	ofGroups  = `{unique: [flag, status]}, {not_null: flag}, {each: "result.price >= 0"}, {overall: "func.sum(result.price) > 0"}, {min_rows: 1}`
)

// expecting returns a job with some expectations.
func (j job) expecting(name, rules string) job {
	return job{name: j.name + ", " + name, step: j.step + ", expect: [" + rules + "]"}
}

// expectations compares runs that have expectations, all of which hold, with the same runs without them.
func (b *bench) expectations() {
	for _, source := range []string{"lineitem.csv", "lineitem.parquet"} {
		b.raceExpectations(source, "weft.csv", "baseline.csv", b.sameBytes)
	}
}

func (b *bench) raceExpectations(source, target, plainTarget string, same func(), flags ...string) {
	check(os.WriteFile(b.path("modes.csv"), []byte("mode\nair\nfob\nmail\nrail\nreg air\nship\ntruck\n"), 0o600))
	for _, pair := range [][2]job{
		{summary.expecting("5 rules", ofGroups), summary},
		{keyed.expecting("3 rules", ofEachRow), keyed},
		{keyed.expecting("6 rules", ofEachRow+", "+ofAllRows), keyed},
		{keyed.expecting("unordered key", `{unique: [line, id]}`), keyed},
	} {
		tested := b.weft(pair[0].flow(source, target), flags...)
		b.race(pair[0].name+", "+source, b.rounds, tested, b.weft(pair[1].flow(source, plainTarget), flags...))
		same()
	}
}
