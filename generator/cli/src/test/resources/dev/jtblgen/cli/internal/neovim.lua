-- Edits examples/rv32 as a user would. Arguments: the project, the manual's set-up, and the server's command.
local project, setup = arg[1], arg[2]
vim.env.XDG_STATE_HOME = project .. "/.state"
dofile(setup)
vim.lsp.config("jtblgen", { cmd = vim.list_slice(arg, 3), cmd_env = { JTBLGEN_CACHE = project .. "/.cache" } })

local patience = 60000
local lists = 0
vim.lsp.handlers["textDocument/publishDiagnostics"] = function(...)
  lists = lists + 1
  return vim.lsp.diagnostic.on_publish_diagnostics(...)
end

local function await(what, condition)
  assert(vim.wait(patience, condition, 5), "no " .. what)
end

local function say(label, text)
  io.stdout:write(label .. ": " .. text .. "\n")
end

local function goTo(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, "not found: " .. pattern)
end

vim.cmd.edit(project .. "/src/main/resources/RV32Instructions.td")
local buffer = vim.api.nvim_get_current_buf()
await("first list", function() return lists > 0 end)
local client = vim.lsp.get_clients()[1]
say("opened", #vim.diagnostic.get() .. " diagnostics")

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local answer = assert(client:request_sync(method, params, patience, buffer))
  assert(not answer.err, vim.inspect(answer.err))
  return answer.result
end

local function setLast(line)
  vim.api.nvim_buf_set_lines(buffer, -2, -1, true, { line })
end

vim.api.nvim_buf_set_lines(buffer, -1, -1, true, { 'def TWIN : Arithmetic<0b0000000, 0b000, "twin", add>;' })
await("clash", function() return #vim.diagnostic.get(buffer) > 0 end)
say("clash", table.concat(vim.tbl_map(function(it) return it.message end, vim.diagnostic.get(buffer)), "; "))

setLast("def TWIN : Arithm")
vim.o.virtualedit = "onemore"
vim.cmd("normal! G$l")
local labels = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion").items)
say("completes Arithmetic", tostring(vim.list_contains(labels, "Arithmetic")))

setLast("def    Spare{int a=1;}")
await("empty list", function() return #vim.diagnostic.get() == 0 end)
vim.lsp.buf.format({ timeout_ms = patience })
say("formatted", vim.fn.getline("$"))

goTo("def \\zsLUI\\>")
vim.lsp.util.apply_workspace_edit(ask("textDocument/rename", { newName = "UPPER" }), "utf-16")
vim.cmd("silent wall")

goTo(": \\zsUType<")
vim.lsp.buf.definition()
await("jump", function() return vim.api.nvim_get_current_buf() ~= buffer end)
say("definition", vim.fn.expand("%:t") .. " " .. vim.fn.expand("<cword>"))

client:stop()
await("exit", function() return #vim.lsp.get_clients({ _uninitialized = true }) == 0 end)
