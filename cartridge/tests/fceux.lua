-- Plays PLAY_DIR/moves.txt in FCEUX. Its lines are:
--   12 up left     holds those buttons until the game has read the controller 12 times
--   poke 1405 1    writes a byte of RAM
--   shot           adds the screen's colour numbers to PLAY_DIR/pictures.bin
-- Counting readings, and not frames, keeps two emulators in step although they boot and redraw in different times.

local folder = os.getenv("PLAY_DIR")
local pictures = assert(io.open(folder .. "/pictures.bin", "wb"))

local function record_screen()
  for y = 0, 239 do
    local row = {}
    for x = 0, 255 do
      row[x + 1] = select(4, emu.getscreenpixel(x, y, true)) % 64
    end
    pictures:write(string.char(unpack(row)))
  end
end

local function hold(move)
  local buttons = {}
  for name in move:gmatch("%a+") do
    buttons[#name == 1 and name:upper() or name] = true
  end
  for _ = 1, tonumber(move:match("%d+")) do
    repeat
      joypad.set(1, buttons)
      emu.frameadvance()
    until not emu.lagged()
  end
end

emu.speedmode("nothrottle")
-- The game may have run before this script began, and until a frame has passed FCEUX does not know that it lagged.
emu.poweron()
for _ = 1, 3 do
  emu.frameadvance()
end
for move in io.lines(folder .. "/moves.txt") do
  local address, value = move:match("^poke (%d+) (%d+)")
  if address then
    memory.writebyte(tonumber(address), tonumber(value))
  elseif move == "shot" then
    record_screen()
  else
    hold(move)
  end
end
pictures:close()
os.exit(0)
