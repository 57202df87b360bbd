// The replies by which a scripted model, in plan mode, writes a plan and asks to go ahead with it.
export const PLAN = '## Refunds\n\n1. Round in `refund()`\n';

export const PROPOSALS = {
  claude: [
    ({ text }) => ({
      tool: { name: 'Write', input: { file_path: /\/\S+\/plans\/\S+\.md/.exec(text)[0], content: PLAN } },
    }),
    { tool: { name: 'ExitPlanMode', input: {} } },
  ],
  gemini: [
    ({ raw }) => {
      const file_path = `${/plans directory: (\S+\/plans)/.exec(raw)[1]}/refunds.md`;
      return { tool: { name: 'write_file', input: { file_path, content: PLAN } } };
    },
    { tool: { name: 'exit_plan_mode', input: { plan_filename: 'refunds.md' } } },
  ],
};
