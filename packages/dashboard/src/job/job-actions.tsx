import { TextInput } from '@mantine/core';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { JobStatus } from '@spotbatch/sdk';
import { MoveHorizontal } from 'lucide-react';
import { Action } from '../live/action.tsx';
import { useSession } from '../session/session.ts';
import { CONTROLS, type Control } from './controls.ts';

const NUMBER = { name: 'number', type: 'number', min: 1, required: true, withAsterisk: false, 'data-autofocus': true };
const numberIn = (form: FormData) => Number(form.get(NUMBER.name));

export function JobActions({ job }: { job: JobStatus }) {
  const client = useSession().client(job.team);
  const options = { generation: job.generation };
  const applies = (control: Control) => CONTROLS[control].states.includes(job.state);
  return (
    <>
      {applies('pause') && <Action {...CONTROLS.pause} run={() => client.pause(job, options)} />}
      {applies('resume') && <Action {...CONTROLS.resume} variant="filled" run={() => client.resume(job, options)} />}
      {applies('cancel') && (
        <>
          <Action
            label="Width"
            icon={MoveHorizontal}
            ask={{
              title: 'Change the width',
              text: 'Attempts above a narrower width save a checkpoint and leave, at no cost to the budget.',
              fields: <TextInput {...NUMBER} label="Units at once" max={LIMITS.width} defaultValue={job.width} />,
              confirm: 'Set the width',
            }}
            run={(form) => client.setWidth(job, numberIn(form), options)}
          />
          <Action
            {...CONTROLS.cancel}
            ask={{
              title: 'Cancel this job?',
              text: CONTROLS.cancel.effect,
              confirm: 'Cancel the job',
              isDestructive: true,
            }}
            run={() => client.cancel(job, options)}
          />
        </>
      )}
      {applies('retry') && (
        <Action
          {...CONTROLS.retry}
          variant="filled"
          ask={{
            title: 'Retry this job?',
            text: CONTROLS.retry.effect,
            fields: <TextInput {...NUMBER} label="Retry budget" defaultValue={job.retryBudget} />,
            confirm: 'Retry the job',
          }}
          run={(form) => client.retry(job, { ...options, retryBudget: numberIn(form) })}
        />
      )}
    </>
  );
}
