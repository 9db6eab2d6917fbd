.PHONY: build test lint generate bench release

build:
	go build -o weft .

test:
	go test ./...

lint:
	golangci-lint run ./...
	go vet ./...

# Rewrites the golden files and the generated pages in docs.
generate:
	go test ./sqlgen/plan ./sqlgen/catalog -run 'Golden|Reference' -update
	go test ./tui -run 'Golden|TestTheKeyPageIsCurrent' -update
	go test ./runner -run TestTheSupportPageIsCurrent -update

# For example: make bench ARGS='-only files -scale 0.1'
bench:
	go run ./bench $(ARGS)

# For example: make release VERSION=v1.2.0
release:
	scripts/release $(VERSION)
