-- A wrk script that counts correct answers. Its arguments are their proof, a count at which to stop (0 for none),
-- a body to post and a header for that. Its last line of output is [correct answers, seconds].
local threads = {}
local proof, stop_at, body, header, sent

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  proof, stop_at, body, header, sent = args[1], tonumber(args[2]), args[3], args[4], 0
  correct = 0
end

function request()
  if body == "" then return wrk.format() end
  sent = sent + 1
  local headers = { ["Content-Type"] = "application/json", ["A2A-Version"] = "1.0" }
  for name, value in header:gmatch("(.-): (.*)") do headers[name] = value end
  return wrk.format("POST", nil, headers, (body:gsub("%%ID%%", "m-" .. sent)))
end

function response(status, headers, text)
  if status == 200 and (headers[proof] or text:find(proof, 1, true)) then
    correct = correct + 1
    if correct == stop_at then
      io.write(string.format("[%d, 0]\n", correct))
      os.exit(0)
    end
  end
end

function done(summary)
  io.write(string.format("[%d, %f]\n", threads[1]:get("correct"), summary.duration / 1e6))
end
