--@include job
-- The ids of the jobs that resume from this job's checkpoints, by the time at which each was added.
local resumingJobsKey = base .. ':heirs'
