--@include job
-- :samples is the job's width and progress over time, oldest first, each as "time visits running least width succeeded losses". A sample can
-- stand for several visits: then `running` is their mean, `least` their lowest, and the rest is as of the last.
local function formatSample(sample)
  return string.format('%d %d %.1f %d %d %d %d', unpack(sample))
end

-- Merges neighbours into `most` equal spans of time.
local function thinSamples(key, most)
  local merged, began, lastSpan = {}, nil, nil
  for _, line in ipairs(redis.call('LRANGE', key, 0, -1)) do
    local sample = {}
    for number in string.gmatch(line, '%S+') do sample[#sample + 1] = tonumber(number) end
    began = began or sample[1]
    local span = math.max(0, math.min(most, math.ceil(most * (sample[1] - began) / math.max(1, now - began))))
    if lastSpan and span <= lastSpan then
      local last = table.remove(merged)
      sample[3] = (sample[2] * sample[3] + last[2] * last[3]) / (sample[2] + last[2])
      sample[2], sample[4] = sample[2] + last[2], math.min(sample[4], last[4])
    end
    merged[#merged + 1], lastSpan = sample, math.max(span, lastSpan or 0)
  end
  for at, sample in ipairs(merged) do merged[at] = formatSample(sample) end
  redis.call('DEL', key)
  redis.call('RPUSH', key, unpack(merged))
end

local function takeSample()
  local KEPT_SAMPLES, key = 120, base .. ':samples'
  local sample = formatSample({ now, 1, job.running, job.running, job.width, job.succeeded, job.losses })
  if redis.call('RPUSH', key, sample) > KEPT_SAMPLES then thinSamples(key, KEPT_SAMPLES * 3 / 4) end
end
