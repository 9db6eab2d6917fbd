// Package model holds workflows, steps, columns and types, and their file format.
package model

import "fmt"

// Version is the newest file format that this program reads.
const Version = 2

// MaxColumns is the most columns that a step may have.
const MaxColumns = 1600

// Workflow is a list of steps that run in order.
type Workflow struct {
	Version   int    `yaml:"version"`
	Variables Pairs  `yaml:"variables"`
	Steps     []Step `yaml:"steps"`
}

// neededVersion is the oldest file format in which no reader would pass over one of the workflow's keys.
func (w Workflow) neededVersion() int {
	for _, step := range w.Steps {
		if step.Rebuild || step.TargetOptions.Decimal != "" || step.TargetOptions.DateFormat != "" {
			return 2
		}
	}
	return 1
}

// StepName returns the name of step i, which is its position if it has none.
func (w Workflow) StepName(i int) string {
	if name := w.Steps[i].Name; name != "" {
		return name
	}
	return fmt.Sprintf("step%d", i+1)
}

// WriteMode says how rows reach a target. The empty mode is Overwrite.
type WriteMode string

// The ways to write.
const (
	Overwrite WriteMode = "overwrite"
	Append    WriteMode = "append"
	Upsert    WriteMode = "upsert"
	Strategy  WriteMode = "strategy"
)

// WriteModes lists every mode.
var WriteModes = []WriteMode{Overwrite, Append, Upsert, Strategy}

// Step reads rows, maps them and writes them.
type Step struct {
	Name    string   `yaml:"name"`
	Kind    StepKind `yaml:"kind"`
	ForEach Lists    `yaml:"for_each"`

	Source        string         `yaml:"source"`
	SourceAlias   string         `yaml:"source_alias"`
	SourceOptions SourceOptions  `yaml:"source_options"`
	Sources       []Input        `yaml:"sources"`
	Tables        Pairs          `yaml:"tables"`
	SQL           string         `yaml:"sql"`
	Normalize     *Unpivot       `yaml:"normalize"`
	Procedure     string         `yaml:"procedure"`
	Arguments     []string       `yaml:"arguments"`
	Target        string         `yaml:"target"`
	TargetType    string         `yaml:"target_type"`
	TargetOptions TargetOptions  `yaml:"target_options"`
	Write         WriteMode      `yaml:"write"`
	Keys          []string       `yaml:"keys"`
	Strategy      string         `yaml:"strategy"`
	RejectTarget  string         `yaml:"reject_target"`
	Rebuild       bool           `yaml:"rebuild"`
	AllowLoss     bool           `yaml:"allow_loss"`
	SourceColumns []SourceColumn `yaml:"source_columns"`
	// TargetColumns is nil when every source column passes through. An empty list is an error.
	TargetColumns []TargetColumn `yaml:"target_columns"`

	CarryColumns    bool             `yaml:"carry_columns"`
	CarryExpression string           `yaml:"carry_expression"`
	CarryDType      string           `yaml:"carry_dtype"`
	CarryAgg        Agg              `yaml:"carry_agg"`
	CarryRename     *CarryRename     `yaml:"carry_rename"`
	DynamicColumns  []DynamicColumns `yaml:"dynamic_columns"`

	SourceWhere      string  `yaml:"source_where"`
	Aggregate        bool    `yaml:"aggregate"`
	AggregationType  Agg     `yaml:"aggregation_type"`
	Distinct         bool    `yaml:"distinct"`
	Having           string  `yaml:"having"`
	Rank             *Rank   `yaml:"rank"`
	UseTargetSlicer  *bool   `yaml:"use_target_slicer"`
	LimitTargetStart *int64  `yaml:"limit_target_start"`
	LimitTargetEnd   *int64  `yaml:"limit_target_end"`
	Routes           []Route `yaml:"routes"`
	DefaultTarget    string  `yaml:"default_target"`
}

// List is one entry of a mapping from names to lists of text.
type List struct {
	Name   string
	Values []string
}

// Lists is a mapping to lists that keeps its written order.
type Lists []List
