package api

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestRecordsAreInspectedReadAndWritten(t *testing.T) {
	eachFace(t, Options{AllowRun: true}, func(t *testing.T, v visitor) {
		v.write("pay.cpy", "01 PAY. 05 WHO PIC X(3). 05 AMT PIC S9V9.")
		v.write("pay.dat", "Ann1J\nBo 25\n")
		v.does("list_sources", `{}`, `"pay.cpy","pay.dat"`)
		v.does("inspect", `{"source": "pay.dat", "copybook": "pay.cpy", "records": "lines"}`, `["Ann","-1.1"]`, `"copybook":"pay.cpy"`)
		v.does("inspect", `{"source": "pay.dat", "format": "fixed"}`, `"start":1,"width":5`)
		v.does("run", `{"workflow": {"source": "pay.dat", "source_options": {"copybook": "pay.cpy", "records": "lines"}, "target": "out.dat",
			"target_options": {"format": "fixed"}, "target_columns": [{"target": "a", "source": "AMT", "width": 5, "pad": "0"}]}}`)
		if got := v.read("out.dat"); got != "-01.1\n002.5\n" {
			t.Errorf("out.dat has %q", got)
		}
	})
}

func TestACopybookOutsideTheFolderIsOutOfReach(t *testing.T) {
	eachFace(t, Options{}, func(t *testing.T, v visitor) {
		v.write("pay.dat", "a")
		v.write("../outside/secret.cpy", "01 CLASSIFIED PIC X.")
		if err := os.Symlink(filepath.Join(v.outside, "secret.cpy"), filepath.Join(v.dir, "link.cpy")); err != nil {
			t.Fatal(err)
		}
		for _, book := range []string{"../outside/secret.cpy", v.outside + "/secret.cpy", "link.cpy", "../outside/none.cpy"} {
			v.refuses("inspect", fmt.Sprintf(`{"source": "pay.dat", "copybook": %q}`, book), "is outside")
			v.refuses("preview", fmt.Sprintf(`{"workflow": {"source": "pay.dat", "source_options": {"copybook": %q}}}`, book), "is outside")
		}
	})
}
