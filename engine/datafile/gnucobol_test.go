package datafile_test

import (
	"os"
	"os/exec"
	"testing"

	"weft/engine/datafile"
)

func TestRecordsThatGnuCOBOLWrote(t *testing.T) {
	if _, err := exec.LookPath("cobc"); err != nil && os.Getenv("CI") == "" {
		t.Skip("GnuCOBOL is not installed")
	}
	const want = "P|Imke|-123.45|-907|-907|42000|-1234567890123456789012345.6789|-907|-9999999999999999.99|-907|-1.5|1024.125|-1234.50|" +
		"-123.45|∅|2|0.125|0.007|∅ / R|∅|0.10|10|10|0|0.1000|10|0.10|10|0|0|0.10|∅|late|0|∅|∅|∅"
	const branches = "branches: [{item: PAYMENT, field: REC-KIND, values: [P]}, {item: REMARK, field: REC-KIND, values: [R]}]"
	book, err := os.ReadFile("testdata/ledger.cpy")
	if err != nil {
		t.Fatal(err)
	}
	shared := newDesk(t)
	// The signs are those of ASCII, or a mainframe's letters. The lengths before the records have three forms.
	for signs, lengths := range map[string][]string{"ASCII": {"0", "1"}, "EBCDIC": {"2"}} {
		shared.run(signs, func(d *desk) {
			d.put("r.cpy", string(book))
			d.execute(exec.Command("cobc", "-x", "-fsign="+signs, "-I", "testdata", "-o", d.path("ledger"), "testdata/ledger.cob"))
			for _, form := range lengths {
				program := exec.Command(d.path("ledger"))
				program.Dir = d.dir
				program.Env = append(os.Environ(), "COB_VARSEQ_FORMAT="+form)
				d.execute(program)
				for _, records := range []string{"fixed", "rdw"} {
					table := d.open(d.described(records+".dat", "records: "+records+", "+branches, ""), datafile.Exact)
					d.equal(records+" "+form, d.rows(table), want)
					d.equal("lost", d.lost(table), "")
				}
			}
		})
	}
}

func (d *desk) execute(command *exec.Cmd) {
	d.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		d.Fatalf("%s: %v\n%s", command, err, output)
	}
}
