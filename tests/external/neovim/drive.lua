-- Works on a pack as an author would, through Neovim's own commands. Any failed step exits with 1.
local function wait(what, condition)
  assert(vim.wait(60000, condition, 20), "gave up waiting for " .. what)
  print("ok: " .. what)
end

local function codes(buffer)
  return table.concat(vim.tbl_map(function(fault) return fault.code end, vim.diagnostic.get(buffer)), " ")
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

local function holds(buffer, part)
  return text(buffer):find(part, 1, true) ~= nil
end

local function open(name)
  vim.cmd.edit(name)
  wait("the server on " .. name, function() return #vim.lsp.get_clients({ bufnr = 0, name = "eemc" }) == 1 end)
  return vim.api.nvim_get_current_buf()
end

local function go_to(part)
  assert(vim.fn.search("\\V" .. part, "cw") > 0, "no " .. part)
end

local function act(kind)
  local before = text(0)
  vim.lsp.buf.code_action({ apply = true, context = { only = { kind } } })
  wait("an edit by " .. kind, function() return text(0) ~= before end)
end

local fen = open("slips.toml")
wait("the first faults", function() return codes(fen):find("toml%-syntax") end)
act("source.fixAll")
for left = 3, 1, -1 do
  wait(left .. " faults left", function() return #vim.diagnostic.get(fen) == left end)
  vim.diagnostic.jump({ count = 1 })
  act("quickfix")
end
wait("a clean file", function() return codes(fen) == "" end)
assert(holds(fen, '"𝄆 A [[Bandit]] wants a toll."'), text(fen))

local chapter = open("intro.md")
vim.api.nvim_buf_set_lines(chapter, 0, -1, false, { "# Intro", "", "𝄆 A [[Mud Grümbler]] and a [[Toll Toad]]." })
wait("a chapter's broken link", function() return codes(chapter) == "unknown-reference" end)

local new = open("toad.toml")
vim.api.nvim_buf_set_lines(new, 0, -1, false, { "[[adversary]]", 'name = "Toll Toad"', 'extends = "Mud"' })
wait("the unsaved file to mend the link", function() return codes(chapter) == "" and codes(new) ~= "" end)
go_to('Mud\\zs"')
local position = vim.lsp.util.make_position_params(0, "utf-16")
local offered = vim.lsp.get_clients({ name = "eemc" })[1]:request_sync("textDocument/completion", position, 60000, new)
local choice = vim.iter(offered.result.items):find(function(item) return item.label == "Mud Grümbler" end)
vim.lsp.util.apply_text_edits({ choice.textEdit }, new, "utf-16")
wait("a completed name", function() return holds(new, 'extends = "Mud Grümbler"') and codes(new) == "" end)

vim.cmd.buffer(chapter)
go_to("Grümbler")
vim.lsp.buf.hover()
wait("a stat block on hover", function()
  local window = vim.b[chapter].lsp_floating_preview
  return window and holds(vim.api.nvim_win_get_buf(window), "**Dread** 1d6")
end)
vim.lsp.buf.definition()
wait("the definition", function() return vim.api.nvim_get_current_line() == 'name = "Mud Grümbler"' end)
vim.lsp.buf.references()
wait("the references", function() return #vim.fn.getqflist() == 4 end)
vim.cmd.cclose()

vim.cmd.buffer(chapter)
go_to("Grümbler")
vim.lsp.buf.rename("Bog Sulker")
wait("the new name", function() return holds(chapter, "𝄆 A [[Bog Sulker]] and") end)
assert(holds(fen, 'name = "Bog Sulker"\nid = "mud-grumbler"\n'), text(fen))
assert(holds(new, 'extends = "Bog Sulker"'), text(new))

vim.cmd.buffer(new)
vim.api.nvim_buf_set_lines(new, 1, 1, false, { "block='2'" })
vim.lsp.buf.format({ timeout_ms = 20000 })
assert(holds(new, "\nblock = 2") and not holds(new, "block='2'"), text(new))
vim.cmd.wall()
