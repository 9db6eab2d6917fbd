package runner_test

import (
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

var supplied = files{
	"in.csv":    "id,name,qty,kind,shop\n1,a,5,new,1\n2,,5,new,1\n3,c,40000,new,1\n4,d,-1,odd,9\n5,e,5,used,\n5,f,5,used,2\n7,g,1,new,2\n",
	"shops.csv": "id\n1\n2\n9\n",
	"ids.csv":   "id,qty\n7,3\n",
	"tree.csv":  "id,boss\n1,\n2,1\n3,99\n4,3\n5,4\n",
}

func (s *site) makeItems() {
	s.exec("CREATE TYPE condition AS ENUM ('new', 'used')", "CREATE TABLE shops (id integer PRIMARY KEY)", "INSERT INTO shops VALUES (1), (2)",
		`CREATE TABLE items (id integer PRIMARY KEY, name text NOT NULL, qty smallint, kind condition, shop integer REFERENCES shops (id),
			most integer NOT NULL DEFAULT 10, CHECK (qty BETWEEN 0 AND most))`,
		"INSERT INTO items VALUES (7, 'old', 1, 'new', 1, 2)")
}

// rulesOf leaves out of findings the engine's own spelling of types and checks.
func rulesOf(findings []runner.Finding) string {
	var rules []string
	for _, f := range findings {
		words := strings.Fields(f.Rule)
		if at := slices.IndexFunc(words, func(word string) bool { return word == "fit" || word == "check" }); at >= 0 {
			words = words[:at+1]
		}
		f.Rule = strings.Join(words, " ")
		rules = append(rules, summarize([]runner.Finding{f}))
	}
	return strings.Join(rules, "; ")
}

const itemFaults = "qty: does not fit/stop/1; kind: does not fit/stop/1; name: is required/stop/1; qty, most: fails the check/stop/1; id: is repeated/stop/2"

func TestAllThatATableWouldRefuseIsReportedAtOnce(t *testing.T) {
	onDatabases(t, supplied, func(t *testing.T, s *site) {
		s.makeItems()
		for mode, want := range map[string]string{
			"append":    itemFaults + "; id: is already in items/stop/1; shop: is not in shops/stop/1",
			"overwrite": itemFaults + "; shop: is not in shops/stop/1",
			"upsert": "id: is repeated/stop/2; qty: does not fit/stop/1; kind: does not fit/stop/1; name: is required/stop/1; " +
				"qty, most: fails the check/stop/1; shop: is not in shops/stop/1",
		} {
			flow := `{source: in.csv, target: items, write: ` + mode + `}`
			forecast, err := s.Forecast(t.Context(), parse(t, flow), runner.ForecastRequest{})
			if got := rulesOf(forecast.Findings); err != nil || got != want {
				t.Errorf("%s: the forecast finds %v\n  %s\nwant\n  %s", mode, err, got, want)
			}
			report, err := s.tryRun(flow)
			for _, words := range []string{`cannot hold "40000" (1 row)`, `cannot hold "odd"`, "name of items is required", `shops, which lacks "9"`} {
				expectError(t, err, words)
			}
			if got := rulesOf(report.Failed.Findings); got != want {
				t.Errorf("%s: the run finds\n  %s\nwant\n  %s", mode, got, want)
			}
			s.expect("items", "id,name,qty,kind,shop,most; 7,old,1,new,1,2")
		}
	})
}

func TestRowsThatATableWouldRefuseAreRejected(t *testing.T) {
	const columns = "id,name,qty,kind,shop,most; "
	for mode, want := range map[string]struct{ filter, items, rejected string }{
		"append":    {"true", columns + "1,a,5,new,1,10; 7,old,1,new,1,2", "2 3 4 5 5 7"},
		"overwrite": {"true", columns + "1,a,5,new,1,10; 7,g,1,new,2,10", "2 3 4 5 5"},
		"upsert":    {"table.id != 5", columns + "1,a,5,new,1,10; 7,g,1,new,2,2", "2 3 4"},
	} {
		t.Run(mode, func(t *testing.T) {
			onDatabases(t, supplied, func(t *testing.T, s *site) {
				s.makeItems()
				step := `{source: in.csv, source_where: "` + want.filter + `", target: items, reject_target: bad.csv, write: ` + mode + `}`
				rejected := "id; " + strings.ReplaceAll(want.rejected, " ", "; ")
				const ids = `{source: bad.csv, target: ids.csv, target_columns: [{target: id, source: id}]}`
				scenario{flow: "steps: [" + step + ", " + ids + "]", rows: rejected}.play(t, s)
				forecast, err := s.Forecast(t.Context(), parse(t, step), runner.ForecastRequest{})
				if err != nil || runner.Stops(forecast.Findings) || forecast.Rejected != int64(len(strings.Fields(want.rejected))) {
					t.Errorf("the forecast is %+v, %v", forecast, err)
				}
				s.run("steps: [" + step + ", " + ids + "]")
				s.expect("items", want.items)
				s.expect("ids.csv", rejected)
				for _, reason := range []string{"2,,5,new,1,name: is required\n", "; shop: is not in shops"} {
					if !strings.Contains(s.text("bad.csv"), reason) {
						t.Errorf("the rejects lack %q:\n%s", reason, s.text("bad.csv"))
					}
				}
			})
		})
	}
}

func TestAnUpdateIsTestedWithTheValuesThatItsRowKeeps(t *testing.T) {
	onDatabases(t, supplied, func(_ *testing.T, s *site) {
		s.makeItems()
		const flow = `{source: ids.csv, target: items, write: upsert}`
		s.expectFailure(flow, `refuses "3"`)
		s.put("ids.csv", "id,qty\n7,2\n")
		s.run(flow)
		s.put("ids.csv", "id,qty\n7,0\n8,0\n")
		_ = s.expectFindings(flow, "name: is required/stop/1")
		s.expect("items", "id,name,qty,kind,shop,most; 7,old,2,new,1,2")
	})
}

func TestAnotherUniqueKeyMayMoveToANewRow(t *testing.T) {
	onDatabases(t, files{"in.csv": "id,code,n\n1,z,1\n4,a,1\n2,y,-1\n5,b,1\n6,c,1\n"}, func(_ *testing.T, s *site) {
		s.exec("CREATE TABLE t (id integer PRIMARY KEY, code text UNIQUE, n integer CHECK (n > 0))", "INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 1), (3, 'c', 1)")
		s.run(`{source: in.csv, target: t, write: upsert, reject_target: bad.csv}`)
		s.expect("t", "id,code,n; 1,z,1; 2,b,1; 3,c,1; 4,a,1")
	})
}

func TestRowsThatReferToRejectedRowsAreRejectedToo(t *testing.T) {
	onDatabases(t, supplied, func(_ *testing.T, s *site) {
		if !s.isPostgres() {
			// DuckDB takes no row whose parent comes in the same statement.
			s.put("tree.csv", "id,boss\n1,\n3,99\n4,3\n5,4\n")
		}
		s.exec("CREATE TABLE staff (id integer PRIMARY KEY, boss integer REFERENCES staff (id))")
		_ = s.expectFindings(`{source: tree.csv, target: staff, write: append, reject_target: bad.csv}`, "boss: is not in staff/reject/3")
	})
}

func TestAForecastSeesTheParentsThatEarlierStepsLoad(t *testing.T) {
	onDatabases(t, supplied, func(_ *testing.T, s *site) {
		s.makeItems()
		s.put("in.csv", "id,name,shop\n1,a,9\n2,b,8\n")
		_ = s.expectFindings(`steps: [{source: shops.csv, target: shops, write: upsert}, {source: in.csv, target: items, write: append}]`,
			"shop: is not in shops/stop/1")
	})
}

func TestRulesAboutTheWholeResultLeaveOutWhatTheTableRejects(t *testing.T) {
	onDatabases(t, files{"in.csv": "id,name,qty\n1,a,5\n2,,5\n3,c,1\n"}, func(_ *testing.T, s *site) {
		s.makeItems()
		for _, mode := range []string{"append", "overwrite", "upsert"} {
			_ = s.expectFindings(`{source: in.csv, target: items, reject_target: bad.csv, write: `+mode+`, expect: [
				{each: "result.qty > 1", on_fail: reject, name: few}, {overall: "func.sum(result.qty) == 10", name: balanced}]}`,
				"few/reject/1; name: is required/reject/1; balanced/stop/1")
		}
		s.expect("items", "id,name,qty,kind,shop,most; 7,old,1,new,1,2")
	})
}

func TestAForecastFindsRowsThatOthersReferTo(t *testing.T) {
	onDatabases(t, files{"two.csv": "id\n2\n", "one.csv": "id\n1\n"}, func(t *testing.T, s *site) {
		s.makeItems()
		for flow, words := range map[string]string{
			`{source: two.csv, target: shops}`:                                       "items refers to its row with id = 1",
			`{source: one.csv, target: shops, write: strategy, strategy: DD_DELETE}`: "cannot delete the row of shops with id = 1",
		} {
			_, err := s.Forecast(t.Context(), parse(t, flow), runner.ForecastRequest{})
			expectError(t, err, words)
			if _, err := s.tryRun(flow); err == nil {
				t.Errorf("%s ran", flow)
			}
		}
	})
}

func TestACheckSeesTheTarget(t *testing.T) {
	given := files{"typo.csv": "id,namme\n1,a\n", "dates.csv": "id,name,qty\n1,a,2026-01-02\n", "log.csv": "id,name\n", "log.jsonl": `{"id": 1}` + "\n"}
	onDatabases(t, given, func(t *testing.T, s *site) {
		s.makeItems()
		s.exec("CREATE TABLE bare (id bigint)")
		for flow, want := range map[string]string{
			`{source: typo.csv, target: items, write: append}`:                                           "error not-in-target namme name; error unfilled-column name ",
			`{source: typo.csv, target: items}`:                                                          "error invalid  ; error unfilled-column name ",
			`{source: typo.csv, target: items, rebuild: true}`:                                           "",
			`{source: dates.csv, target: items, write: append}`:                                          "error type qty ",
			`{source: bare, target: items, write: upsert}`:                                               "warning unfilled-column name ",
			`{source: bare, target: items, write: strategy, strategy: DD_DELETE}`:                        "",
			`{source: bare, target: bare, write: upsert}`:                                                "error invalid  ",
			`{source: "*.csv", target: items, write: append}`:                                            "",
			`{source: typo.csv, target: log.csv, write: append}`:                                         "error not-in-target namme name",
			`{source: typo.csv, target: log.jsonl, write: append}`:                                       "",
			`{source: typo.csv, target: log.csv}`:                                                        "",
			`steps: [{source: typo.csv, target: bare}, {source: typo.csv, target: bare, write: append}]`: "",
		} {
			report, err := s.Check(t.Context(), parse(t, flow))
			var got []string
			for _, p := range report.Problems {
				got = append(got, strings.Join([]string{string(p.Severity), string(p.Code), p.Column, p.Suggestion}, " "))
			}
			if err != nil || strings.Join(got, "; ") != want {
				t.Errorf("%s gives %v %v, want %s", flow, err, report.Problems, want)
			}
		}
	})
}

func TestATriggerMayMendWhatTheRulesWouldRefuse(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), files{"in.csv": "id,name\n1,\n", "bad.csv": "id,name\n-1,a\n"})
	s.exec("CREATE DOMAIN positive AS integer CHECK (VALUE > 0)", "CREATE TABLE t (id positive, name text NOT NULL, who text NOT NULL)",
		`CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.who := 'me'; NEW.name := coalesce(NEW.name, '?'); RETURN NEW; END $$`,
		"CREATE TRIGGER fill BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION fill()")
	const flow = `{source: in.csv, target: t, write: append}`
	forecast, err := s.Forecast(t.Context(), parse(t, flow), runner.ForecastRequest{})
	if err != nil || !slices.Equal(forecast.Untested, []string{"the trigger fill of t"}) || forecast.Findings[0].OnFail != model.Warn {
		t.Errorf("the forecast is %+v, %v", forecast, err)
	}
	s.run(flow)
	s.expectFailure(`{source: bad.csv, target: t, write: append}`, `refuses "-1" (1 row)`)
	s.run(`{source: bad.csv, target: t, write: append, reject_target: rejects.csv}`)
	s.put("in.csv", "id,name\n2,b\n")
	s.run(`{source: in.csv, target: t, write: append, reject_target: rejects.csv}`)
	s.expect("t", "id,name,who; 1,?,me; 2,b,me")
}

func TestValuesOnWhichACastWouldFailAreRejected(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), files{"in.csv": "n,r,cc\n1.5,1,abc\nn/b,1,abc\n2,1e300,abc\n3,1,abcd\n"})
	s.exec("CREATE TABLE t (n numeric, r real, cc varchar(3))")
	_ = s.expectFindings(`{source: in.csv, source_columns: [{source: n, dtype: text}, {source: r, dtype: float}], target: t, reject_target: bad.csv}`,
		"n: does not fit numeric/reject/1; r: does not fit real/reject/1; cc: does not fit character varying(3)/reject/1")
	s.expect("t", "n,r,cc; 1.5,1,abc")
}

func TestATargetsTypeAnswersNoQuestionOfAFile(t *testing.T) {
	onDatabases(t, files{"in1.csv": "id,n\n1,1.250\n2,870\n"}, func(_ *testing.T, s *site) {
		s.exec("CREATE TABLE t (id integer PRIMARY KEY, n numeric(9,3))")
		// A check does not read a pattern.
		for _, source := range []string{"in1.csv", `"in*.csv"`} {
			for _, mode := range []string{"append", "overwrite", "upsert"} {
				s.expectFailure(`{source: `+source+`, target: t, write: `+mode+`}`, "1.250")
			}
		}
		s.expect("t", "id,n")
	})
}

func TestAnUpsertUpdatesARowThatIsReferredTo(t *testing.T) {
	onDatabases(t, files{"in.csv": "id,code,n\n1,a,2\n2,b,-1\n"}, func(_ *testing.T, s *site) {
		s.exec("CREATE TABLE p (id integer PRIMARY KEY, code text UNIQUE, n integer CHECK (p.n > 0))", "CREATE TABLE c (p integer REFERENCES p (id))",
			"INSERT INTO p VALUES (1, 'a', 1)", "INSERT INTO c VALUES (1)")
		s.run(`{source: in.csv, target: p, write: upsert, reject_target: bad.csv}`)
		s.expect("p", "id,code,n; 1,a,2")
	})
}
