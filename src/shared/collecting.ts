/** The commands that collect what an import reads from a running deployment. They change nothing. */

export const COLLECTING_TOOLS = ['redis-cli', 'kubectl'] as const;
export type CollectingTool = (typeof COLLECTING_TOOLS)[number];

/** What may start a process again after it dies. A running server cannot tell. */
export const RESTARTERS = ['nothing', 'systemd', 'docker', 'kubernetes'] as const;
export type Restarter = (typeof RESTARTERS)[number];

const QUESTIONS = String.raw`  ask INFO
  ask CONFIG GET '*'
  ask COMMAND INFO slaveof
  ask CLUSTER NODES
  ask SENTINEL MASTERS
  for name in $(ask INFO sentinel | sed -n 's/^master[0-9]*:name=\([^,]*\),.*/\1/p'); do
    ask SENTINEL REPLICAS "$name"
    ask SENTINEL SENTINELS "$name"
  done
done > running.txt
`;

/** The first line lists the nodes, for the user to edit. There are no comments, as zsh refuses pasted ones. */
export const COLLECTING_COMMANDS: Record<CollectingTool, string> = {
  'redis-cli': `for node in redis-1.example:6379 redis-2.example:6379 redis-1.example:26379; do
  ask() { echo "$node> $*"; redis-cli -h "\${node%:*}" -p "\${node##*:}" "$@" 2>&1; }
${QUESTIONS}`,
  kubectl: `for node in redis-0:6379 redis-1:6379 redis-0:26379; do
  kubectl get pod "\${node%:*}" -o jsonpath='# pod {.metadata.name} ip={.status.podIP} node={.spec.nodeName}{"\\n"}'
  cli='[ -z "$REDIS_PASSWORD" ] || export REDISCLI_AUTH="$REDIS_PASSWORD"; exec redis-cli "$@"'
  ask() { echo "$node> $*"; kubectl exec "\${node%:*}" -- sh -c "$cli" - -h 127.0.0.1 -p "\${node##*:}" "$@" 2>&1; }
${QUESTIONS}`,
};
