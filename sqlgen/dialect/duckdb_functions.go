package dialect

var duckdbFunctions = Forms{}
