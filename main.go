// Weft is a terminal mapping editor that compiles its steps to SQL.
package main

func main() {}
