import type { Command } from 'commander';
import { clientCommand } from '../client.ts';
import type { DoctorFlags } from '../doctor/doctor.ts';
import { checkpointsFlag, examples, setting } from '../flags.ts';

export function addDoctorCommand(program: Command): void {
  clientCommand(program, 'doctor')
    .description('check Redis, the store, the token and the workers; exit with 1 if one fails')
    .addOption(setting('--redis-url <url>', 'the Redis to check; prefer the variable if it holds a password'))
    .addOption(checkpointsFlag())
    .addHelpText('after', examples('doctor', 'doctor --checkpoints s3://my-bucket/spotbatch --json'))
    .action(async (flags: DoctorFlags) => (await import('../doctor/doctor.ts')).doctor(flags));
}
