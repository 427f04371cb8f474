# `cartwright build` writes gen/. This needs only ca65 and ld65.

CA65 = ca65 -g -I gen --bin-include-dir gen
OBJECTS = build/main.o build/banks.o build/chr.o build/cartwright.o

build/starfall.nes: nrom.cfg $(OBJECTS)
	ld65 -C nrom.cfg --dbgfile build/starfall.dbg -o $@ $(OBJECTS)

build/main.o: src/main.s src/nes.inc src/art.s src/screen.s src/play.s src/link.s \
		gen/cartwright.inc gen/sprites.inc gen/text.inc gen/sfx.inc gen/music.inc gen/palettes.bin gen/sprites.bin
	@mkdir -p build
	$(CA65) -o $@ src/main.s

build/banks.o: gen/banks.s gen/bank_00.bin
	@mkdir -p build
	$(CA65) -o $@ gen/banks.s

build/chr.o: gen/chr.s gen/scenery.chr gen/figures.chr
	@mkdir -p build
	$(CA65) -o $@ gen/chr.s

build/cartwright.o: gen/cartwright.s gen/cartwright.inc gen/directory.inc
	@mkdir -p build
	$(CA65) -o $@ gen/cartwright.s

clean:
	rm -rf build

.PHONY: clean
