interface JobName {
  team: string;
  id: string;
}

const part = encodeURIComponent;

export const jobPath = ({ team, id }: JobName) => `/jobs/${part(team)}/${part(id)}`;
export const unitPath = (job: JobName, index: number) => `${jobPath(job)}/units/${index}`;
export const jobsPath = (filter: Record<string, string>) => `/jobs?${new URLSearchParams(filter)}`;
export const schedulePath = (team: string, name: string) => `/schedules/${part(team)}/${part(name)}`;
