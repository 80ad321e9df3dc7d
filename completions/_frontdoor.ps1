
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'frontdoor' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'frontdoor'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'frontdoor' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print the version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print the version')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a commented frontdoor.toml and, if you like, an endpoint to build on')
            [CompletionResult]::new('smoke', 'smoke', [CompletionResultType]::ParameterValue, 'Check a Front Door from the calling agent''s side: each skill, each of its rules, and your scenarios')
            [CompletionResult]::new('mock', 'mock', [CompletionResultType]::ParameterValue, 'Run a local Front Door, and steer it from a test')
            [CompletionResult]::new('send', 'send', [CompletionResultType]::ParameterValue, 'Send one A2A message, and wait for its task to end or pause')
            [CompletionResult]::new('agent', 'agent', [CompletionResultType]::ParameterValue, 'Check an agent that calls a Front Door')
            [CompletionResult]::new('task', 'task', [CompletionResultType]::ParameterValue, 'Read or cancel an A2A task, or list the mock''s tasks and see what happened to one')
            [CompletionResult]::new('card', 'card', [CompletionResultType]::ParameterValue, 'Read an Agent Card')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Decide the requests and answers that wait for a person')
            [CompletionResult]::new('webhook', 'webhook', [CompletionResultType]::ParameterValue, 'Check and load an endpoint; sign, verify, send, receive and replay webhooks (Standard Webhooks)')
            [CompletionResult]::new('request', 'request', [CompletionResultType]::ParameterValue, 'Sign and verify any HTTP request (Web Bot Auth)')
            [CompletionResult]::new('key', 'key', [CompletionResultType]::ParameterValue, 'Make signing keys, and publish and check key directories')
            [CompletionResult]::new('lint', 'lint', [CompletionResultType]::ParameterValue, 'Check door.json, its Cedar policy and frontdoor.toml for mistakes')
            [CompletionResult]::new('policy', 'policy', [CompletionResultType]::ParameterValue, 'Explain, test and prove what a door''s Cedar policy decides, and try a draft on past traffic')
            [CompletionResult]::new('door', 'door', [CompletionResultType]::ParameterValue, 'Run the door and its log, issue its grants, and search, audit and prune its receipts')
            [CompletionResult]::new('completion', 'completion', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;init' {
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'The business''s name, for its Agent Card [default: My Business]')
            [CompletionResult]::new('--id', '--id', [CompletionResultType]::ParameterName, 'Its Front Door id, which is also the start of its address [default: made from the name]')
            [CompletionResult]::new('--starter', '--starter', [CompletionResultType]::ParameterName, 'Also write an endpoint that verifies, acts once and keeps its answers in SQLite [default: none]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;smoke' {
            [CompletionResult]::new('--forward-to', '--forward-to', [CompletionResultType]::ParameterName, 'Have that mock send every skill to this webhook')
            [CompletionResult]::new('--run', '--run', [CompletionResultType]::ParameterName, 'Start the endpoint with this shell command, with the secrets in its environment, and stop it afterwards')
            [CompletionResult]::new('--effects', '--effects', [CompletionResultType]::ParameterName, 'A shell command that prints how many times the business has acted so far')
            [CompletionResult]::new('--fresh', '--fresh', [CompletionResultType]::ParameterName, 'A shell command that prints a JSON object, to merge into the sample of each new task')
            [CompletionResult]::new('--wait', '--wait', [CompletionResultType]::ParameterName, 'Wait this long, such as 30s, for a target that is still starting')
            [CompletionResult]::new('--replica', '--replica', [CompletionResultType]::ParameterName, 'A second instance of the endpoint, which must know the ids that the first has answered')
            [CompletionResult]::new('--notices-to', '--notices-to', [CompletionResultType]::ParameterName, 'Where review notices go [default: the `url` of [notices] in frontdoor.toml]')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header for a proxy in front of the target, as ''Name: value'', or @FILE with one a line. May be repeated')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header for a proxy in front of the target, as ''Name: value'', or @FILE with one a line. May be repeated')
            [CompletionResult]::new('--skip', '--skip', [CompletionResultType]::ParameterName, 'Set this check or group aside, and report it as skipped. May be repeated')
            [CompletionResult]::new('--only', '--only', [CompletionResultType]::ParameterName, 'Only this check, this group, or the checks whose ids start so. May be repeated')
            [CompletionResult]::new('--junit', '--junit', [CompletionResultType]::ParameterName, 'Also write the checks to this file, as JUnit XML')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]')
            [CompletionResult]::new('--signature-agent', '--signature-agent', [CompletionResultType]::ParameterName, 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]')
            [CompletionResult]::new('--signature-form', '--signature-form', [CompletionResultType]::ParameterName, 'How to write Signature-Agent [default: dictionary]')
            [CompletionResult]::new('--alg', '--alg', [CompletionResultType]::ParameterName, 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--mock', '--mock', [CompletionResultType]::ParameterName, 'Run against a private mock in memory, not a running Front Door')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'List the checks, and the requests that may make your systems act. Send nothing')
            [CompletionResult]::new('--no-rate-limit', '--no-rate-limit', [CompletionResultType]::ParameterName, 'Do not slow down for the rate limit, as for a mock that was started without one')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Exit 1 on a warning or an inconclusive check too')
            [CompletionResult]::new('--no-digest', '--no-digest', [CompletionResultType]::ParameterName, 'Leave the body out of the signature, to see how that is received')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;mock' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve a local Front Door, set up by frontdoor.toml or else as the demo tenant')
            [CompletionResult]::new('secrets', 'secrets', [CompletionResultType]::ParameterValue, 'Print the development secrets as NAME=value lines')
            [CompletionResult]::new('faults', 'faults', [CompletionResultType]::ParameterValue, 'Have the running mock fail its next calls')
            [CompletionResult]::new('answers', 'answers', [CompletionResultType]::ParameterValue, 'Give a skill''s next turns these answers, in place of its connector''s')
            [CompletionResult]::new('clock', 'clock', [CompletionResultType]::ParameterValue, 'Move the time of a mock that runs with --in-memory')
            [CompletionResult]::new('tasks', 'tasks', [CompletionResultType]::ParameterValue, 'The same as `task list`')
            [CompletionResult]::new('deliveries', 'deliveries', [CompletionResultType]::ParameterValue, 'List the webhooks and notices that the running mock has sent or is sending; the secret is the reviewer token')
            [CompletionResult]::new('simulate', 'simulate', [CompletionResultType]::ParameterValue, 'Say what a changed frontdoor.toml would have made of the recorded tasks')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print each ended task''s exchange record as JSON Lines, oldest first')
            [CompletionResult]::new('reset', 'reset', [CompletionResultType]::ParameterValue, 'Have the running mock forget everything; keys and secrets stay')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;mock;serve' {
            [CompletionResult]::new('--port', '--port', [CompletionResultType]::ParameterName, 'The port; 0 picks a free one')
            [CompletionResult]::new('--host', '--host', [CompletionResultType]::ParameterName, 'The address to listen on')
            [CompletionResult]::new('--forward-to', '--forward-to', [CompletionResultType]::ParameterName, 'Send every skill to this webhook')
            [CompletionResult]::new('--auto-approve', '--auto-approve', [CompletionResultType]::ParameterName, 'Approve every review after this long, such as 20s')
            [CompletionResult]::new('--auto-decline', '--auto-decline', [CompletionResultType]::ParameterName, 'Reject every review after this long')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--no-rate-limit', '--no-rate-limit', [CompletionResultType]::ParameterName, 'Lift the limit per minute and the daily budget')
            [CompletionResult]::new('--in-memory', '--in-memory', [CompletionResultType]::ParameterName, 'Keep no task on disk')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;mock;secrets' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;mock;faults' {
            [CompletionResult]::new('--method', '--method', [CompletionResultType]::ParameterName, 'Only SendMessage, GetTask or CancelTask, in either version of A2A')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Only the calls about this skill')
            [CompletionResult]::new('--times', '--times', [CompletionResultType]::ParameterName, 'How many calls fail [default: 1]')
            [CompletionResult]::new('--after', '--after', [CompletionResultType]::ParameterName, 'Spare so many matching calls first')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'For server-error [default: 503]. With it, lose-answer answers as a gateway would, and keeps the connection')
            [CompletionResult]::new('--retry-after', '--retry-after', [CompletionResultType]::ParameterName, 'For rate-limit [default: 60]')
            [CompletionResult]::new('--delay', '--delay', [CompletionResultType]::ParameterName, 'For delay: how long the answer is held back, such as 3s')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;mock;answers' {
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'The skill')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;mock;clock' {
            [CompletionResult]::new('--advance', '--advance', [CompletionResultType]::ParameterName, 'How far, such as 61s or 31d')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;mock;tasks' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Only those in this state, such as failed or input-required')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Only this skill''s')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this verified agent''s, such as agent.example; `unsigned` is every caller that is not verified')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only those that started since then: a time, a date in UTC, or an age such as 2h')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;mock;deliveries' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;mock;simulate' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Only those in this state, such as failed or input-required')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Only this skill''s')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this verified agent''s, such as agent.example; `unsigned` is every caller that is not verified')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only those that started since then: a time, a date in UTC, or an age such as 2h')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;mock;export' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;mock;reset' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;mock;help' {
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve a local Front Door, set up by frontdoor.toml or else as the demo tenant')
            [CompletionResult]::new('secrets', 'secrets', [CompletionResultType]::ParameterValue, 'Print the development secrets as NAME=value lines')
            [CompletionResult]::new('faults', 'faults', [CompletionResultType]::ParameterValue, 'Have the running mock fail its next calls')
            [CompletionResult]::new('answers', 'answers', [CompletionResultType]::ParameterValue, 'Give a skill''s next turns these answers, in place of its connector''s')
            [CompletionResult]::new('clock', 'clock', [CompletionResultType]::ParameterValue, 'Move the time of a mock that runs with --in-memory')
            [CompletionResult]::new('tasks', 'tasks', [CompletionResultType]::ParameterValue, 'The same as `task list`')
            [CompletionResult]::new('deliveries', 'deliveries', [CompletionResultType]::ParameterValue, 'List the webhooks and notices that the running mock has sent or is sending; the secret is the reviewer token')
            [CompletionResult]::new('simulate', 'simulate', [CompletionResultType]::ParameterValue, 'Say what a changed frontdoor.toml would have made of the recorded tasks')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print each ended task''s exchange record as JSON Lines, oldest first')
            [CompletionResult]::new('reset', 'reset', [CompletionResultType]::ParameterValue, 'Have the running mock forget everything; keys and secrets stay')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;mock;help;serve' {
            break
        }
        'frontdoor;mock;help;secrets' {
            break
        }
        'frontdoor;mock;help;faults' {
            break
        }
        'frontdoor;mock;help;answers' {
            break
        }
        'frontdoor;mock;help;clock' {
            break
        }
        'frontdoor;mock;help;tasks' {
            break
        }
        'frontdoor;mock;help;deliveries' {
            break
        }
        'frontdoor;mock;help;simulate' {
            break
        }
        'frontdoor;mock;help;export' {
            break
        }
        'frontdoor;mock;help;reset' {
            break
        }
        'frontdoor;mock;help;help' {
            break
        }
        'frontdoor;send' {
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'The skill to ask for. Front Door needs one on a task''s first message')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'A text part; repeatable')
            [CompletionResult]::new('--data', '--data', [CompletionResultType]::ParameterName, 'A data part from a JSON file, or from standard input for `-`; repeatable')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'A file part from a path or a URL; repeatable. Front Door refuses these')
            [CompletionResult]::new('--media-type', '--media-type', [CompletionResultType]::ParameterName, 'The media type of the part just before it')
            [CompletionResult]::new('--task-id', '--task-id', [CompletionResultType]::ParameterName, 'Continue this task; for the local mock, the start of its id will do')
            [CompletionResult]::new('--context-id', '--context-id', [CompletionResultType]::ParameterName, 'Start the task in this context')
            [CompletionResult]::new('--agent-name', '--agent-name', [CompletionResultType]::ParameterName, 'The name that the calling agent declares')
            [CompletionResult]::new('--metadata', '--metadata', [CompletionResultType]::ParameterName, 'A JSON object for the message''s metadata')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Exit 1 unless the task is then in this state, such as completed or input-required')
            [CompletionResult]::new('--poll-interval', '--poll-interval', [CompletionResultType]::ParameterName, 'The time between polls [default: 100ms, doubling to 2s]')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The JSON-RPC endpoint itself, without reading the Agent Card')
            [CompletionResult]::new('--endpoint', '--endpoint', [CompletionResultType]::ParameterName, 'The JSON-RPC endpoint itself, without reading the Agent Card')
            [CompletionResult]::new('--tenant', '--tenant', [CompletionResultType]::ParameterName, 'The tenant to name in every call [default: the one in the Agent Card]')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--a2a-version', '--a2a-version', [CompletionResultType]::ParameterName, 'The version of A2A to speak')
            [CompletionResult]::new('--bearer-env', '--bearer-env', [CompletionResultType]::ParameterName, 'Send the bearer token that this environment variable holds')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'An extra header; repeatable')
            [CompletionResult]::new('--svc-param', '--svc-param', [CompletionResultType]::ParameterName, 'An extra header; repeatable')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]')
            [CompletionResult]::new('--signature-agent', '--signature-agent', [CompletionResultType]::ParameterName, 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]')
            [CompletionResult]::new('--signature-form', '--signature-form', [CompletionResultType]::ParameterName, 'How to write Signature-Agent [default: dictionary]')
            [CompletionResult]::new('--alg', '--alg', [CompletionResultType]::ParameterName, 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--async', '--async', [CompletionResultType]::ParameterName, 'Print the first answer, without waiting for the task')
            [CompletionResult]::new('--no-wait', '--no-wait', [CompletionResultType]::ParameterName, 'Print the first answer, without waiting for the task')
            [CompletionResult]::new('--return-immediately', '--return-immediately', [CompletionResultType]::ParameterName, 'Print the first answer, without waiting for the task')
            [CompletionResult]::new('--wait', '--wait', [CompletionResultType]::ParameterName, 'Wait for the task, as is the default')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the request, and send nothing')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also show the task''s history')
            [CompletionResult]::new('--insecure', '--insecure', [CompletionResultType]::ParameterName, 'Do not check the server''s certificate')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with Web Bot Auth; any other signing flag implies it')
            [CompletionResult]::new('--no-digest', '--no-digest', [CompletionResultType]::ParameterName, 'Leave the body out of the signature, to see how that is received')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;agent' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check a calling agent against lost answers, rate limits, reviews, questions and failures')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;agent;check' {
            [CompletionResult]::new('--keys', '--keys', [CompletionResultType]::ParameterName, 'The public keys that the agent signs with, as a JWK Set, JWK or PEM; an agent that then signs nothing fails')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'End the agent, with its children, when one case has taken this long')
            [CompletionResult]::new('--skip', '--skip', [CompletionResultType]::ParameterName, 'Set this check or group aside, and report it as skipped. May be repeated')
            [CompletionResult]::new('--only', '--only', [CompletionResultType]::ParameterName, 'Only this check, this group, or the checks whose ids start so. May be repeated')
            [CompletionResult]::new('--junit', '--junit', [CompletionResultType]::ParameterName, 'Also write the checks to this file, as JUnit XML')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--serial', '--serial', [CompletionResultType]::ParameterName, 'Run one case at a time, for an agent that cannot run beside itself')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Exit 1 on a warning or an inconclusive check too')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;agent;help' {
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check a calling agent against lost answers, rate limits, reviews, questions and failures')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;agent;help;check' {
            break
        }
        'frontdoor;agent;help;help' {
            break
        }
        'frontdoor;task' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Show a task as its calling agent sees it')
            [CompletionResult]::new('cancel', 'cancel', [CompletionResultType]::ParameterValue, 'Cancel a task that has not ended')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the mock''s tasks, oldest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show all that happened to one of the mock''s tasks, as the console does')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;task;get' {
            [CompletionResult]::new('--history', '--history', [CompletionResultType]::ParameterName, 'Ask for, and show, the newest N messages')
            [CompletionResult]::new('--poll-interval', '--poll-interval', [CompletionResultType]::ParameterName, 'The time between polls [default: 100ms, doubling to 2s]')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The JSON-RPC endpoint itself, without reading the Agent Card')
            [CompletionResult]::new('--endpoint', '--endpoint', [CompletionResultType]::ParameterName, 'The JSON-RPC endpoint itself, without reading the Agent Card')
            [CompletionResult]::new('--tenant', '--tenant', [CompletionResultType]::ParameterName, 'The tenant to name in every call [default: the one in the Agent Card]')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--a2a-version', '--a2a-version', [CompletionResultType]::ParameterName, 'The version of A2A to speak')
            [CompletionResult]::new('--bearer-env', '--bearer-env', [CompletionResultType]::ParameterName, 'Send the bearer token that this environment variable holds')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'An extra header; repeatable')
            [CompletionResult]::new('--svc-param', '--svc-param', [CompletionResultType]::ParameterName, 'An extra header; repeatable')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]')
            [CompletionResult]::new('--signature-agent', '--signature-agent', [CompletionResultType]::ParameterName, 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]')
            [CompletionResult]::new('--signature-form', '--signature-form', [CompletionResultType]::ParameterName, 'How to write Signature-Agent [default: dictionary]')
            [CompletionResult]::new('--alg', '--alg', [CompletionResultType]::ParameterName, 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--wait', '--wait', [CompletionResultType]::ParameterName, 'Poll until the task ends or pauses')
            [CompletionResult]::new('--watch', '--watch', [CompletionResultType]::ParameterName, 'Poll until the task ends or pauses')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also show the task''s history')
            [CompletionResult]::new('--insecure', '--insecure', [CompletionResultType]::ParameterName, 'Do not check the server''s certificate')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with Web Bot Auth; any other signing flag implies it')
            [CompletionResult]::new('--no-digest', '--no-digest', [CompletionResultType]::ParameterName, 'Leave the body out of the signature, to see how that is received')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;task;cancel' {
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The JSON-RPC endpoint itself, without reading the Agent Card')
            [CompletionResult]::new('--endpoint', '--endpoint', [CompletionResultType]::ParameterName, 'The JSON-RPC endpoint itself, without reading the Agent Card')
            [CompletionResult]::new('--tenant', '--tenant', [CompletionResultType]::ParameterName, 'The tenant to name in every call [default: the one in the Agent Card]')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--a2a-version', '--a2a-version', [CompletionResultType]::ParameterName, 'The version of A2A to speak')
            [CompletionResult]::new('--bearer-env', '--bearer-env', [CompletionResultType]::ParameterName, 'Send the bearer token that this environment variable holds')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'An extra header; repeatable')
            [CompletionResult]::new('--svc-param', '--svc-param', [CompletionResultType]::ParameterName, 'An extra header; repeatable')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]')
            [CompletionResult]::new('--signature-agent', '--signature-agent', [CompletionResultType]::ParameterName, 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]')
            [CompletionResult]::new('--signature-form', '--signature-form', [CompletionResultType]::ParameterName, 'How to write Signature-Agent [default: dictionary]')
            [CompletionResult]::new('--alg', '--alg', [CompletionResultType]::ParameterName, 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--insecure', '--insecure', [CompletionResultType]::ParameterName, 'Do not check the server''s certificate')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with Web Bot Auth; any other signing flag implies it')
            [CompletionResult]::new('--no-digest', '--no-digest', [CompletionResultType]::ParameterName, 'Leave the body out of the signature, to see how that is received')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;task;list' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('--state', '--state', [CompletionResultType]::ParameterName, 'Only those in this state, such as failed or input-required')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Only this skill''s')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this verified agent''s, such as agent.example; `unsigned` is every caller that is not verified')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only those that started since then: a time, a date in UTC, or an age such as 2h')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;task;show' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The mock''s address [env: FRONTDOOR_URL] [default: that of this project''s running mock]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;task;help' {
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Show a task as its calling agent sees it')
            [CompletionResult]::new('cancel', 'cancel', [CompletionResultType]::ParameterValue, 'Cancel a task that has not ended')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the mock''s tasks, oldest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show all that happened to one of the mock''s tasks, as the console does')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;task;help;get' {
            break
        }
        'frontdoor;task;help;cancel' {
            break
        }
        'frontdoor;task;help;list' {
            break
        }
        'frontdoor;task;help;show' {
            break
        }
        'frontdoor;task;help;help' {
            break
        }
        'frontdoor;card' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Show an agent''s card: its endpoints, its skills, and whether its signatures verify')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;card;get' {
            [CompletionResult]::new('--card-key', '--card-key', [CompletionResultType]::ParameterName, 'Exit 1 unless a key in this file signed the card: a JWK, a JWK Set or PEM')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--a2a-version', '--a2a-version', [CompletionResultType]::ParameterName, 'The version of A2A to speak')
            [CompletionResult]::new('--bearer-env', '--bearer-env', [CompletionResultType]::ParameterName, 'Send the bearer token that this environment variable holds')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'An extra header; repeatable')
            [CompletionResult]::new('--svc-param', '--svc-param', [CompletionResultType]::ParameterName, 'An extra header; repeatable')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]')
            [CompletionResult]::new('--signature-agent', '--signature-agent', [CompletionResultType]::ParameterName, 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]')
            [CompletionResult]::new('--signature-form', '--signature-form', [CompletionResultType]::ParameterName, 'How to write Signature-Agent [default: dictionary]')
            [CompletionResult]::new('--alg', '--alg', [CompletionResultType]::ParameterName, 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--validate', '--validate', [CompletionResultType]::ParameterName, 'Exit 1 if the card breaks A2A, or is signed and does not verify')
            [CompletionResult]::new('--insecure', '--insecure', [CompletionResultType]::ParameterName, 'Do not check the server''s certificate')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with Web Bot Auth; any other signing flag implies it')
            [CompletionResult]::new('--no-digest', '--no-digest', [CompletionResultType]::ParameterName, 'Leave the body out of the signature, to see how that is received')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;card;help' {
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Show an agent''s card: its endpoints, its skills, and whether its signatures verify')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;card;help;get' {
            break
        }
        'frontdoor;card;help;help' {
            break
        }
        'frontdoor;review' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the reviews that wait for a decision, oldest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a review: the amount, the reason, the caller and what changed, then the whole exchange')
            [CompletionResult]::new('approve', 'approve', [CompletionResultType]::ParameterValue, 'Approve reviews: send each held request, or release each held answer')
            [CompletionResult]::new('reject', 'reject', [CompletionResultType]::ParameterValue, 'Reject reviews, and so their tasks; with several IDs or with filters it asks first')
            [CompletionResult]::new('watch', 'watch', [CompletionResultType]::ParameterValue, 'Show each review as it opens, and approve, reject or skip it')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;review;list' {
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'List reviews with another status')
            [CompletionResult]::new('--sort', '--sort', [CompletionResultType]::ParameterName, 'The order; `amount` puts the largest first')
            [CompletionResult]::new('--field', '--field', [CompletionResultType]::ParameterName, 'Show this field of the request as a column; repeatable')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket''s number')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Only this skill''s')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this verified agent''s, such as agent.example; `unsigned` is every caller that is not verified')
            [CompletionResult]::new('--over', '--over', [CompletionResultType]::ParameterName, 'Only those with a higher amount, such as 1000 or 1000USD')
            [CompletionResult]::new('--under', '--under', [CompletionResultType]::ParameterName, 'Only those with a lower amount')
            [CompletionResult]::new('--older-than', '--older-than', [CompletionResultType]::ParameterName, 'Only those that opened at least this long ago, such as 30m or 2d')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;review;show' {
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket''s number')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;review;approve' {
            [CompletionResult]::new('--note', '--note', [CompletionResultType]::ParameterName, 'A note that the calling agent will read. On approving a held answer, it replaces the endpoint''s message')
            [CompletionResult]::new('--reviewer', '--reviewer', [CompletionResultType]::ParameterName, 'Who decided, for the record')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket''s number')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Only this skill''s')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this verified agent''s, such as agent.example; `unsigned` is every caller that is not verified')
            [CompletionResult]::new('--over', '--over', [CompletionResultType]::ParameterName, 'Only those with a higher amount, such as 1000 or 1000USD')
            [CompletionResult]::new('--under', '--under', [CompletionResultType]::ParameterName, 'Only those with a lower amount')
            [CompletionResult]::new('--older-than', '--older-than', [CompletionResultType]::ParameterName, 'Only those that opened at least this long ago, such as 30m or 2d')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Every pending review')
            [CompletionResult]::new('--report-agent', '--report-agent', [CompletionResultType]::ParameterName, 'Also report the verified agent, which counts toward `refuseAfterReports`')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;review;reject' {
            [CompletionResult]::new('--note', '--note', [CompletionResultType]::ParameterName, 'A note that the calling agent will read. On approving a held answer, it replaces the endpoint''s message')
            [CompletionResult]::new('--reviewer', '--reviewer', [CompletionResultType]::ParameterName, 'Who decided, for the record')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket''s number')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'Only this skill''s')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this verified agent''s, such as agent.example; `unsigned` is every caller that is not verified')
            [CompletionResult]::new('--over', '--over', [CompletionResultType]::ParameterName, 'Only those with a higher amount, such as 1000 or 1000USD')
            [CompletionResult]::new('--under', '--under', [CompletionResultType]::ParameterName, 'Only those with a lower amount')
            [CompletionResult]::new('--older-than', '--older-than', [CompletionResultType]::ParameterName, 'Only those that opened at least this long ago, such as 30m or 2d')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Every pending review')
            [CompletionResult]::new('--report-agent', '--report-agent', [CompletionResultType]::ParameterName, 'Also report the verified agent, which counts toward `refuseAfterReports`')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;review;watch' {
            [CompletionResult]::new('--reviewer', '--reviewer', [CompletionResultType]::ParameterName, 'Who decides, for the record')
            [CompletionResult]::new('--interval', '--interval', [CompletionResultType]::ParameterName, 'How often to look at the queue [default: 1s, or 5s with --via]')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket''s number')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--agent-card', '--agent-card', [CompletionResultType]::ParameterName, 'A host, an origin, or an Agent Card''s URL or file [env: FRONTDOOR_URL] [default: the local mock]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Give up after this long, such as 30s')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;review;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the reviews that wait for a decision, oldest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a review: the amount, the reason, the caller and what changed, then the whole exchange')
            [CompletionResult]::new('approve', 'approve', [CompletionResultType]::ParameterValue, 'Approve reviews: send each held request, or release each held answer')
            [CompletionResult]::new('reject', 'reject', [CompletionResultType]::ParameterValue, 'Reject reviews, and so their tasks; with several IDs or with filters it asks first')
            [CompletionResult]::new('watch', 'watch', [CompletionResultType]::ParameterValue, 'Show each review as it opens, and approve, reject or skip it')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;review;help;list' {
            break
        }
        'frontdoor;review;help;show' {
            break
        }
        'frontdoor;review;help;approve' {
            break
        }
        'frontdoor;review;help;reject' {
            break
        }
        'frontdoor;review;help;watch' {
            break
        }
        'frontdoor;review;help;help' {
            break
        }
        'frontdoor;webhook' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Test an endpoint against every duty that the Front Door guide gives it')
            [CompletionResult]::new('load', 'load', [CompletionResultType]::ParameterValue, 'Send new tasks at a fixed rate, and report how many would have failed')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Judge a saved webhook''s signature and its age, and name the cause of a failure')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign a body as a Standard Webhook, and print its headers')
            [CompletionResult]::new('send', 'send', [CompletionResultType]::ParameterValue, 'Deliver one webhook as Front Door would, and show what the calling agent would see')
            [CompletionResult]::new('listen', 'listen', [CompletionResultType]::ParameterValue, 'Receive webhooks: verify, show and record each, then answer it or forward it')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the journal of what the mock, `send`, `listen` and `replay` handled, newest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a journal entry: its body, and each attempt with its headers and answer')
            [CompletionResult]::new('replay', 'replay', [CompletionResultType]::ParameterValue, 'Send journal entries or captures again, and show how each answer differs from the recorded one')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;webhook;check' {
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'A skill that the endpoint serves. May be repeated [default: those routed to this URL, else to any webhook]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'The time budget, 1 to 30 s [default: each skill''s connector''s]')
            [CompletionResult]::new('--slow', '--slow', [CompletionResultType]::ParameterName, 'Also check that an id is still remembered after almost ten minutes, or after this long')
            [CompletionResult]::new('--run', '--run', [CompletionResultType]::ParameterName, 'Start the endpoint with this shell command, with the secrets in its environment, and stop it afterwards')
            [CompletionResult]::new('--effects', '--effects', [CompletionResultType]::ParameterName, 'A shell command that prints how many times the business has acted so far')
            [CompletionResult]::new('--fresh', '--fresh', [CompletionResultType]::ParameterName, 'A shell command that prints a JSON object, to merge into the sample of each new task')
            [CompletionResult]::new('--wait', '--wait', [CompletionResultType]::ParameterName, 'Wait this long, such as 30s, for a target that is still starting')
            [CompletionResult]::new('--replica', '--replica', [CompletionResultType]::ParameterName, 'A second instance of the endpoint, which must know the ids that the first has answered')
            [CompletionResult]::new('--notices-to', '--notices-to', [CompletionResultType]::ParameterName, 'Where review notices go [default: the `url` of [notices] in frontdoor.toml]')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header for a proxy in front of the target, as ''Name: value'', or @FILE with one a line. May be repeated')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header for a proxy in front of the target, as ''Name: value'', or @FILE with one a line. May be repeated')
            [CompletionResult]::new('--skip', '--skip', [CompletionResultType]::ParameterName, 'Set this check or group aside, and report it as skipped. May be repeated')
            [CompletionResult]::new('--only', '--only', [CompletionResultType]::ParameterName, 'Only this check, this group, or the checks whose ids start so. May be repeated')
            [CompletionResult]::new('--junit', '--junit', [CompletionResultType]::ParameterName, 'Also write the checks to this file, as JUnit XML')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Exit 1 on a warning or an inconclusive check too')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;webhook;load' {
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'New tasks a second, from 0.1 to 20000')
            [CompletionResult]::new('--duration', '--duration', [CompletionResultType]::ParameterName, 'For how long, from 1s to 1h')
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'A skill that the endpoint serves. May be repeated [default: those routed to this URL, else to any webhook]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'The time budget, 1 to 30 s [default: each skill''s connector''s]')
            [CompletionResult]::new('--run', '--run', [CompletionResultType]::ParameterName, 'Start the endpoint with this shell command, with the secrets in its environment, and stop it afterwards')
            [CompletionResult]::new('--effects', '--effects', [CompletionResultType]::ParameterName, 'A shell command that prints how many times the business has acted so far')
            [CompletionResult]::new('--fresh', '--fresh', [CompletionResultType]::ParameterName, 'A shell command that prints a JSON object, to merge into the sample of each new task')
            [CompletionResult]::new('--wait', '--wait', [CompletionResultType]::ParameterName, 'Wait this long, such as 30s, for a target that is still starting')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header for a proxy in front of the target, as ''Name: value'', or @FILE with one a line. May be repeated')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header for a proxy in front of the target, as ''Name: value'', or @FILE with one a line. May be repeated')
            [CompletionResult]::new('--junit', '--junit', [CompletionResultType]::ParameterName, 'Also write the checks to this file, as JUnit XML')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Exit 1 on a warning or an inconclusive check too')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;webhook;verify' {
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'Judge the age as of this time, in Unix seconds or RFC 3339 [default: now]')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header; repeatable')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header; repeatable')
            [CompletionResult]::new('--body', '--body', [CompletionResultType]::ParameterName, 'The file that holds the body''s exact bytes, or `-`')
            [CompletionResult]::new('-X', '-X ', [CompletionResultType]::ParameterName, 'The method [default: POST with a body, else GET]')
            [CompletionResult]::new('--method', '--method', [CompletionResultType]::ParameterName, 'The method [default: POST with a body, else GET]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('--endpoint-id', '--endpoint-id', [CompletionResultType]::ParameterName, 'The receiver''s id, which a v2a signature also signs')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Show each step of the check, and the exact bytes that are signed')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('--no-search', '--no-search', [CompletionResultType]::ParameterName, 'Do not search for the cause of a failure, which is slow on a file of many')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;webhook;sign' {
            [CompletionResult]::new('--id', '--id', [CompletionResultType]::ParameterName, 'The webhook-id [default: the request''s own, else a new one]')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'Sign as of this time, in Unix seconds or RFC 3339 [default: now]')
            [CompletionResult]::new('--timestamp', '--timestamp', [CompletionResultType]::ParameterName, 'Sign as of this time, in Unix seconds or RFC 3339 [default: now]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The address that the printed request is for')
            [CompletionResult]::new('--print', '--print', [CompletionResultType]::ParameterName, 'What to print [default: request for a capture, else headers]')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header; repeatable')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header; repeatable')
            [CompletionResult]::new('--body', '--body', [CompletionResultType]::ParameterName, 'The file that holds the body''s exact bytes, or `-`')
            [CompletionResult]::new('-X', '-X ', [CompletionResultType]::ParameterName, 'The method [default: POST with a body, else GET]')
            [CompletionResult]::new('--method', '--method', [CompletionResultType]::ParameterName, 'The method [default: POST with a body, else GET]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;webhook;send' {
            [CompletionResult]::new('--skill', '--skill', [CompletionResultType]::ParameterName, 'The skill [default: the first]')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'A text part; repeatable')
            [CompletionResult]::new('--data', '--data', [CompletionResultType]::ParameterName, 'A data part from a JSON file, or from standard input for `-`; repeatable')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'A file part from a path or a URL; repeatable. Front Door refuses these')
            [CompletionResult]::new('--media-type', '--media-type', [CompletionResultType]::ParameterName, 'The media type of the part just before it')
            [CompletionResult]::new('--caller', '--caller', [CompletionResultType]::ParameterName, 'Who is calling [default: the least that the skill admits]')
            [CompletionResult]::new('--turn', '--turn', [CompletionResultType]::ParameterName, 'The turn''s number. The first turn holds the sample, and the last what is given here')
            [CompletionResult]::new('--task-id', '--task-id', [CompletionResultType]::ParameterName, 'The task''s id [default: a new one]')
            [CompletionResult]::new('--notice', '--notice', [CompletionResultType]::ParameterName, 'Send a review notice, signed with the notice secret')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'The time budget, 1 to 30 s [default: the skill''s connector''s; for a notice, 5 s an attempt]')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--approved', '--approved', [CompletionResultType]::ParameterName, 'Say that a reviewer approved the request')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print the signed request, and send nothing')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;webhook;listen' {
            [CompletionResult]::new('--port', '--port', [CompletionResultType]::ParameterName, 'The port; 0 picks a free one')
            [CompletionResult]::new('--host', '--host', [CompletionResultType]::ParameterName, 'The address to listen on')
            [CompletionResult]::new('--answer', '--answer', [CompletionResultType]::ParameterName, 'Answer with this JSON, or with completed, input_required, rejected or needs_human [default: completed]')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Answer with this HTTP status and no body')
            [CompletionResult]::new('--forward-to', '--forward-to', [CompletionResultType]::ParameterName, 'Pass the same bytes and headers to this endpoint, and relay its answer')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;webhook;list' {
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'List at most this many')
            [CompletionResult]::new('--task', '--task', [CompletionResultType]::ParameterName, 'List only one task''s, by its id or the start of it')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;webhook;show' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--capture', '--capture', [CompletionResultType]::ParameterName, 'Print the last attempt''s request as raw HTTP, with the body''s exact bytes')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;webhook;replay' {
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'The endpoint [default: the entry''s URL, or a capture''s own if that is on loopback]')
            [CompletionResult]::new('--notices-to', '--notices-to', [CompletionResultType]::ParameterName, 'The endpoint for review notices, if it is not the one for tasks')
            [CompletionResult]::new('--ignore', '--ignore', [CompletionResultType]::ParameterName, 'Pass over differences here: `refundId` at any depth, `$.a.b[*].c` or `/a/b/0` from the top; repeatable')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'How long to wait for each answer, 1 to 30 s')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header for a proxy in front of the target, as ''Name: value'', or @FILE with one a line. May be repeated')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header for a proxy in front of the target, as ''Name: value'', or @FILE with one a line. May be repeated')
            [CompletionResult]::new('--secret-file', '--secret-file', [CompletionResultType]::ParameterName, 'Read the secret from this file, or from standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--new-id', '--new-id', [CompletionResultType]::ParameterName, 'Give each a new webhook-id, so that the endpoint acts again')
            [CompletionResult]::new('--expect-same', '--expect-same', [CompletionResultType]::ParameterName, 'Exit 1 if an answer differs from the recorded one, or there is none to compare with')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Sign it afresh even if its own signature does not verify')
            [CompletionResult]::new('--ask-secret', '--ask-secret', [CompletionResultType]::ParameterName, 'Ask for the secret at a hidden prompt')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;webhook;help' {
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Test an endpoint against every duty that the Front Door guide gives it')
            [CompletionResult]::new('load', 'load', [CompletionResultType]::ParameterValue, 'Send new tasks at a fixed rate, and report how many would have failed')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Judge a saved webhook''s signature and its age, and name the cause of a failure')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign a body as a Standard Webhook, and print its headers')
            [CompletionResult]::new('send', 'send', [CompletionResultType]::ParameterValue, 'Deliver one webhook as Front Door would, and show what the calling agent would see')
            [CompletionResult]::new('listen', 'listen', [CompletionResultType]::ParameterValue, 'Receive webhooks: verify, show and record each, then answer it or forward it')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the journal of what the mock, `send`, `listen` and `replay` handled, newest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a journal entry: its body, and each attempt with its headers and answer')
            [CompletionResult]::new('replay', 'replay', [CompletionResultType]::ParameterValue, 'Send journal entries or captures again, and show how each answer differs from the recorded one')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;webhook;help;check' {
            break
        }
        'frontdoor;webhook;help;load' {
            break
        }
        'frontdoor;webhook;help;verify' {
            break
        }
        'frontdoor;webhook;help;sign' {
            break
        }
        'frontdoor;webhook;help;send' {
            break
        }
        'frontdoor;webhook;help;listen' {
            break
        }
        'frontdoor;webhook;help;list' {
            break
        }
        'frontdoor;webhook;help;show' {
            break
        }
        'frontdoor;webhook;help;replay' {
            break
        }
        'frontdoor;webhook;help;help' {
            break
        }
        'frontdoor;request' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign an HTTP request with Web Bot Auth, and print it or send it')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check a saved request''s Web Bot Auth signature, as Front Door would')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;request;sign' {
            [CompletionResult]::new('--capture', '--capture', [CompletionResultType]::ParameterName, 'A saved request to sign, or `-`')
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'Sign as of this time, in Unix seconds or RFC 3339 [default: now]')
            [CompletionResult]::new('--print', '--print', [CompletionResultType]::ParameterName, 'What to print [default: request for a capture, else headers]')
            [CompletionResult]::new('--accept-signature', '--accept-signature', [CompletionResultType]::ParameterName, 'Sign as this Accept-Signature header asks')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'How long each exchange may take')
            [CompletionResult]::new('--draft', '--draft', [CompletionResultType]::ParameterName, 'The revision of the Web Bot Auth draft to follow')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header; repeatable')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header; repeatable')
            [CompletionResult]::new('--body', '--body', [CompletionResultType]::ParameterName, 'The file that holds the body''s exact bytes, or `-`')
            [CompletionResult]::new('-X', '-X ', [CompletionResultType]::ParameterName, 'The method [default: POST with a body, else GET]')
            [CompletionResult]::new('--method', '--method', [CompletionResultType]::ParameterName, 'The method [default: POST with a body, else GET]')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]')
            [CompletionResult]::new('--signature-agent', '--signature-agent', [CompletionResultType]::ParameterName, 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]')
            [CompletionResult]::new('--signature-form', '--signature-form', [CompletionResultType]::ParameterName, 'How to write Signature-Agent [default: dictionary]')
            [CompletionResult]::new('--alg', '--alg', [CompletionResultType]::ParameterName, 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--curl', '--curl', [CompletionResultType]::ParameterName, 'The same as --print curl')
            [CompletionResult]::new('--send', '--send', [CompletionResultType]::ParameterName, 'Send it, and print the answer: its body (up to 16 MB) on stdout, its status and headers on stderr')
            [CompletionResult]::new('--follow', '--follow', [CompletionResultType]::ParameterName, 'If a 401, 403 or 429 has an Accept-Signature, sign as it asks and send once more')
            [CompletionResult]::new('--no-digest', '--no-digest', [CompletionResultType]::ParameterName, 'Leave the body out of the signature, to see how that is received')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;request;verify' {
            [CompletionResult]::new('--at', '--at', [CompletionResultType]::ParameterName, 'Judge the age as of this time, in Unix seconds or RFC 3339 [default: now]')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header; repeatable')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header; repeatable')
            [CompletionResult]::new('--body', '--body', [CompletionResultType]::ParameterName, 'The file that holds the body''s exact bytes, or `-`')
            [CompletionResult]::new('-X', '-X ', [CompletionResultType]::ParameterName, 'The method [default: POST with a body, else GET]')
            [CompletionResult]::new('--method', '--method', [CompletionResultType]::ParameterName, 'The method [default: POST with a body, else GET]')
            [CompletionResult]::new('--keys', '--keys', [CompletionResultType]::ParameterName, 'The agent''s public keys: a JWK Set, a JWK or PEM')
            [CompletionResult]::new('--scheme', '--scheme', [CompletionResultType]::ParameterName, 'The scheme that the signer used [default: the capture''s, else https]')
            [CompletionResult]::new('--url', '--url', [CompletionResultType]::ParameterName, 'The URL that the signer used, for flags or in place of the capture''s')
            [CompletionResult]::new('--public-url', '--public-url', [CompletionResultType]::ParameterName, 'The public address in front of a proxy, to try when explaining a failure')
            [CompletionResult]::new('--draft', '--draft', [CompletionResultType]::ParameterName, 'The revision of the Web Bot Auth draft to follow')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Show each step of the check, and the exact bytes that are signed')
            [CompletionResult]::new('--no-search', '--no-search', [CompletionResultType]::ParameterName, 'Do not search for the cause of a failure, which is slow on a file of many')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;request;help' {
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign an HTTP request with Web Bot Auth, and print it or send it')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check a saved request''s Web Bot Auth signature, as Front Door would')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;request;help;sign' {
            break
        }
        'frontdoor;request;help;verify' {
            break
        }
        'frontdoor;request;help;help' {
            break
        }
        'frontdoor;key' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('generate', 'generate', [CompletionResultType]::ParameterValue, 'Make a private key, in a new file that only you can read')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a key''s keyid, its algorithm and its public half')
            [CompletionResult]::new('directory', 'directory', [CompletionResultType]::ParameterValue, 'Print the public halves of keys as a JWK Set, to pin or to publish')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve a key directory, signed with each private key')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check an origin''s key directory, step by step, against what Front Door requires')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;key;generate' {
            [CompletionResult]::new('--out', '--out', [CompletionResultType]::ParameterName, 'The file to make: PKCS #8 if it ends in .pem, else a JWK. An existing one is never replaced')
            [CompletionResult]::new('--alg', '--alg', [CompletionResultType]::ParameterName, 'The algorithm')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;key;show' {
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The same as FILE')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--pem', '--pem', [CompletionResultType]::ParameterName, 'Print only the public key, as PEM')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;key;directory' {
            [CompletionResult]::new('--out', '--out', [CompletionResultType]::ParameterName, 'Write it to this file, replacing it in one step. A private key''s file is never replaced')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;key;serve' {
            [CompletionResult]::new('--port', '--port', [CompletionResultType]::ParameterName, 'The port; 0 picks a free one')
            [CompletionResult]::new('--host', '--host', [CompletionResultType]::ParameterName, 'The address to listen on')
            [CompletionResult]::new('--origin', '--origin', [CompletionResultType]::ParameterName, 'Sign responses only for this origin; repeatable [default: whichever host a request names]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;key;check' {
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Also check that the keys in this file are listed')
            [CompletionResult]::new('--keyid', '--keyid', [CompletionResultType]::ParameterName, 'Also check that the key with this thumbprint is listed')
            [CompletionResult]::new('--only', '--only', [CompletionResultType]::ParameterName, 'Only this check, this group, or the checks whose ids start so. May be repeated')
            [CompletionResult]::new('--wait', '--wait', [CompletionResultType]::ParameterName, 'Wait this long, such as 30s, for a target that is still starting')
            [CompletionResult]::new('--junit', '--junit', [CompletionResultType]::ParameterName, 'Also write the checks to this file, as JUnit XML')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;key;help' {
            [CompletionResult]::new('generate', 'generate', [CompletionResultType]::ParameterValue, 'Make a private key, in a new file that only you can read')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a key''s keyid, its algorithm and its public half')
            [CompletionResult]::new('directory', 'directory', [CompletionResultType]::ParameterValue, 'Print the public halves of keys as a JWK Set, to pin or to publish')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve a key directory, signed with each private key')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check an origin''s key directory, step by step, against what Front Door requires')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;key;help;generate' {
            break
        }
        'frontdoor;key;help;show' {
            break
        }
        'frontdoor;key;help;directory' {
            break
        }
        'frontdoor;key;help;serve' {
            break
        }
        'frontdoor;key;help;check' {
            break
        }
        'frontdoor;key;help;help' {
            break
        }
        'frontdoor;lint' {
            [CompletionResult]::new('--door-version', '--door-version', [CompletionResultType]::ParameterName, 'The door''s release, such as 0.16.6 or `latest` [default: the earliest that knows every key]')
            [CompletionResult]::new('-A', '-A ', [CompletionResultType]::ParameterName, 'Do not report these rules')
            [CompletionResult]::new('--allow', '--allow', [CompletionResultType]::ParameterName, 'Do not report these rules')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Give a rule''s reason, with a bad and a good example')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github, sarif')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github, sarif')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--deny-warnings', '--deny-warnings', [CompletionResultType]::ParameterName, 'Exit 1 on a warning too')
            [CompletionResult]::new('--skip-environment', '--skip-environment', [CompletionResultType]::ParameterName, 'Leave out what only the server has: the private key, absent key files, variables and folders')
            [CompletionResult]::new('--rules', '--rules', [CompletionResultType]::ParameterName, 'List the rules')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;policy' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('eval', 'eval', [CompletionResultType]::ParameterValue, 'Show what the door would decide about a request, and why')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run a file of requests against the policy, and compare each decision with the expected one')
            [CompletionResult]::new('prove', 'prove', [CompletionResultType]::ParameterValue, 'Prove a claim about every request that the policy allows, or show one that breaks it')
            [CompletionResult]::new('simulate', 'simulate', [CompletionResultType]::ParameterValue, 'Say what a draft policy would have changed on the door''s past traffic')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;policy;eval' {
            [CompletionResult]::new('--body', '--body', [CompletionResultType]::ParameterName, 'The body, or @FILE, or @- for standard input. Its Content-Type is JSON unless -H says otherwise')
            [CompletionResult]::new('--pad-to', '--pad-to', [CompletionResultType]::ParameterName, 'Add spaces to the body until it has this many bytes')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'A header, which acts as it would at the door; repeatable')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'A header, which acts as it would at the door; repeatable')
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--policy', '--policy', [CompletionResultType]::ParameterName, 'Use this policy in place of the door''s `policyFile`')
            [CompletionResult]::new('--door-version', '--door-version', [CompletionResultType]::ParameterName, 'The release of the door, such as 0.16.6 or `latest` [default: the earliest that knows the file''s keys]')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Arrive verified as this agent, with the route in its grant''s scopes')
            [CompletionResult]::new('--principal', '--principal', [CompletionResultType]::ParameterName, 'The principal of that grant [default: principal]')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Another scope of that grant; repeatable')
            [CompletionResult]::new('--grant', '--grant', [CompletionResultType]::ParameterName, 'What became of that grant [default: verified]')
            [CompletionResult]::new('--declared', '--declared', [CompletionResultType]::ParameterName, 'The name that it gives itself, which nothing checks')
            [CompletionResult]::new('--signature', '--signature', [CompletionResultType]::ParameterName, 'It is signed. Only a door with `webBotAuth` has a status other than `unchecked`')
            [CompletionResult]::new('--signature-agent', '--signature-agent', [CompletionResultType]::ParameterName, 'The origin that signed it; the signature is then verified')
            [CompletionResult]::new('--remote', '--remote', [CompletionResultType]::ParameterName, 'The address that it connects from [default: 127.0.0.1]')
            [CompletionResult]::new('--address', '--address', [CompletionResultType]::ParameterName, 'The address that it connects from [default: 127.0.0.1]')
            [CompletionResult]::new('--burst', '--burst', [CompletionResultType]::ParameterName, 'Arrivals from its source in the last 10 seconds, itself included [default: 1]')
            [CompletionResult]::new('--minute', '--minute', [CompletionResultType]::ParameterName, 'The same for the last minute [default: the burst]')
            [CompletionResult]::new('--challenge', '--challenge', [CompletionResultType]::ParameterName, 'What became of its challenge token [default: absent]')
            [CompletionResult]::new('--fact', '--fact', [CompletionResultType]::ParameterName, 'Sets a member of `context.facts` that a later door works out, such as arrival.admission.lists=["partners"]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;policy;test' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--policy', '--policy', [CompletionResultType]::ParameterName, 'Use this policy in place of the door''s `policyFile`')
            [CompletionResult]::new('--door-version', '--door-version', [CompletionResultType]::ParameterName, 'The release of the door, such as 0.16.6 or `latest` [default: the earliest that knows the file''s keys]')
            [CompletionResult]::new('--junit', '--junit', [CompletionResultType]::ParameterName, 'Also write the checks to this file, as JUnit XML')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json, github')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--require-coverage', '--require-coverage', [CompletionResultType]::ParameterName, 'Fail when a policy decides no case, or no case falls under a route')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;policy;prove' {
            [CompletionResult]::new('--route', '--route', [CompletionResultType]::ParameterName, 'The route that the claims are about; repeatable [default: every route]')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'The time for each claim')
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--policy', '--policy', [CompletionResultType]::ParameterName, 'Use this policy in place of the door''s `policyFile`')
            [CompletionResult]::new('--door-version', '--door-version', [CompletionResultType]::ParameterName, 'The release of the door, such as 0.16.6 or `latest` [default: the earliest that knows the file''s keys]')
            [CompletionResult]::new('--at-most', '--at-most', [CompletionResultType]::ParameterName, 'This member of the body is there, and is a whole number no greater than N')
            [CompletionResult]::new('--at-least', '--at-least', [CompletionResultType]::ParameterName, 'The same, and no less than N')
            [CompletionResult]::new('--no-wider-than', '--no-wider-than', [CompletionResultType]::ParameterName, 'Nothing is allowed that this other policy refuses, under the same door.json')
            [CompletionResult]::new('--require', '--require', [CompletionResultType]::ParameterName, 'Every allowed request meets this Cedar condition')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--only-verified', '--only-verified', [CompletionResultType]::ParameterName, 'Only verified agents are allowed')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;policy;simulate' {
            [CompletionResult]::new('--policy', '--policy', [CompletionResultType]::ParameterName, 'The draft')
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--issuer-key', '--issuer-key', [CompletionResultType]::ParameterName, 'The public key of another door that shares the log. This and the next can be repeated')
            [CompletionResult]::new('--receipts', '--receipts', [CompletionResultType]::ParameterName, 'The receipts folder of another door that shares the log')
            [CompletionResult]::new('--archive', '--archive', [CompletionResultType]::ParameterName, 'Read this archive of `door prune`, and not the log. It can be repeated')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this agent, whether it proved its name or claimed it. This and the next can be repeated')
            [CompletionResult]::new('--route', '--route', [CompletionResultType]::ParameterName, 'Only this route')
            [CompletionResult]::new('--decision', '--decision', [CompletionResultType]::ParameterName, 'Only what the policy allowed, or denied')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only requests from this time on: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 7d or 90m')
            [CompletionResult]::new('--until', '--until', [CompletionResultType]::ParameterName, 'Only requests up to this time; a date means its whole day')
            [CompletionResult]::new('--capture-key-env', '--capture-key-env', [CompletionResultType]::ParameterName, 'Open encrypted values with the capture key in this environment variable')
            [CompletionResult]::new('--capture-key-file', '--capture-key-file', [CompletionResultType]::ParameterName, 'The same, with the key in this file, or on standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;policy;help' {
            [CompletionResult]::new('eval', 'eval', [CompletionResultType]::ParameterValue, 'Show what the door would decide about a request, and why')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run a file of requests against the policy, and compare each decision with the expected one')
            [CompletionResult]::new('prove', 'prove', [CompletionResultType]::ParameterValue, 'Prove a claim about every request that the policy allows, or show one that breaks it')
            [CompletionResult]::new('simulate', 'simulate', [CompletionResultType]::ParameterValue, 'Say what a draft policy would have changed on the door''s past traffic')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;policy;help;eval' {
            break
        }
        'frontdoor;policy;help;test' {
            break
        }
        'frontdoor;policy;help;prove' {
            break
        }
        'frontdoor;policy;help;simulate' {
            break
        }
        'frontdoor;policy;help;help' {
            break
        }
        'frontdoor;door' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a new door: its keys, door.json, a policy with its tests, and an empty list of revoked grants')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run the door: decide each request with the policy, relay or refuse it, and sign a receipt')
            [CompletionResult]::new('grant', 'grant', [CompletionResultType]::ParameterValue, 'Issue a short-lived grant that lets an agent use some routes, or narrow an existing one')
            [CompletionResult]::new('revoke', 'revoke', [CompletionResultType]::ParameterValue, 'Revoke a grant, and every grant that was narrowed from it')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check receipts: their signatures, grants, digests and places in the log')
            [CompletionResult]::new('disclose', 'disclose', [CompletionResultType]::ParameterValue, 'Open some of a receipt''s withheld values to somebody else, who checks them with `door verify --disclosure`')
            [CompletionResult]::new('receipts', 'receipts', [CompletionResultType]::ParameterValue, 'List, sum up and export the receipts in a door''s log')
            [CompletionResult]::new('head', 'head', [CompletionResultType]::ParameterValue, 'Print the log''s latest signed tree head, for an auditor to keep')
            [CompletionResult]::new('audit', 'audit', [CompletionResultType]::ParameterValue, 'Check that the log and the receipts are whole, and that nothing was taken out')
            [CompletionResult]::new('prune', 'prune', [CompletionResultType]::ParameterValue, 'Delete old receipts, and leave only their hashes in the log')
            [CompletionResult]::new('new-log', 'new-log', [CompletionResultType]::ParameterValue, 'Begin a new, empty log file, and keep the old one beside it')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Run a log that several doors share')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;door;init' {
            [CompletionResult]::new('--origin', '--origin', [CompletionResultType]::ParameterName, 'Your own server, to which the door relays what it allows')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;serve' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--port', '--port', [CompletionResultType]::ParameterName, 'The port; 0 picks a free one')
            [CompletionResult]::new('--host', '--host', [CompletionResultType]::ParameterName, 'The address to listen on')
            [CompletionResult]::new('--admin-port', '--admin-port', [CompletionResultType]::ParameterName, 'Serve /metrics and /ready on this port of 127.0.0.1; 0 picks a free one')
            [CompletionResult]::new('--client-timeout', '--client-timeout', [CompletionResultType]::ParameterName, 'How long a client may stay idle, take over its headers, or pause in sending or reading')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;grant' {
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'The agent''s name, which policies see as Agent::"NAME"')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'A route that the agent may use; repeat it, or separate with commas [default with --parent: the parent''s]')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The private key of the principal, or with --parent of the parent''s agent [default: the .key file beside a trusted principal key of door.json]')
            [CompletionResult]::new('--principal', '--principal', [CompletionResultType]::ParameterName, 'Whom the agent acts for [default: the key file''s name]')
            [CompletionResult]::new('--ttl', '--ttl', [CompletionResultType]::ParameterName, 'How long it holds [default: 15m, or less if the parent ends sooner]')
            [CompletionResult]::new('--starts', '--starts', [CompletionResultType]::ParameterName, 'When it begins; the door allows for no difference between clocks [default: now]')
            [CompletionResult]::new('--agent-key', '--agent-key', [CompletionResultType]::ParameterName, 'The agent''s public key, with which it may pass on narrower grants')
            [CompletionResult]::new('--parent', '--parent', [CompletionResultType]::ParameterName, 'Narrow the grant in this file, or on standard input for `-`')
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door to check the grant against [default: door.json, if it is there]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;revoke' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;verify' {
            [CompletionResult]::new('--issuer-key', '--issuer-key', [CompletionResultType]::ParameterName, 'The door''s public key; needed unless --door is given. This and the next two can be repeated')
            [CompletionResult]::new('--principal-key', '--principal-key', [CompletionResultType]::ParameterName, 'The public key of a principal whose grants you trust')
            [CompletionResult]::new('--log-key', '--log-key', [CompletionResultType]::ParameterName, 'The public key of a remote log')
            [CompletionResult]::new('--log', '--log', [CompletionResultType]::ParameterName, 'Check each receipt against this log file too')
            [CompletionResult]::new('--log-id', '--log-id', [CompletionResultType]::ParameterName, 'The name that a remote log''s tree heads must carry')
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'Take the keys, the log file and the log''s name from this door.json')
            [CompletionResult]::new('--disclosure', '--disclosure', [CompletionResultType]::ParameterName, 'Open withheld values with this disclosure. Repeat it for several receipts')
            [CompletionResult]::new('--capture-key-env', '--capture-key-env', [CompletionResultType]::ParameterName, 'Open encrypted values with the capture key in this environment variable')
            [CompletionResult]::new('--capture-key-file', '--capture-key-file', [CompletionResultType]::ParameterName, 'The same, with the key in this file, or on standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Show every receipt in words, with every check')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;disclose' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door whose log has a receipt with no file')
            [CompletionResult]::new('--archive', '--archive', [CompletionResultType]::ParameterName, 'Look for it in this archive of `door prune`, and not in the log')
            [CompletionResult]::new('--query', '--query', [CompletionResultType]::ParameterName, 'The request''s query string, as it was sent; '''' for none')
            [CompletionResult]::new('--body', '--body', [CompletionResultType]::ParameterName, 'The request''s body, byte for byte')
            [CompletionResult]::new('--value', '--value', [CompletionResultType]::ParameterName, 'Any other withheld value, as in execution.error=''"text"''')
            [CompletionResult]::new('--only', '--only', [CompletionResultType]::ParameterName, 'Open only the paths that start with this; it can be repeated')
            [CompletionResult]::new('--salts', '--salts', [CompletionResultType]::ParameterName, 'The receipt''s salts [default: those in the receipt''s folder, or beside the archive]')
            [CompletionResult]::new('--capture-key-env', '--capture-key-env', [CompletionResultType]::ParameterName, 'Open encrypted values with the capture key in this environment variable')
            [CompletionResult]::new('--capture-key-file', '--capture-key-file', [CompletionResultType]::ParameterName, 'The same, with the key in this file, or on standard input for `-`')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;receipts' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List receipts, oldest first')
            [CompletionResult]::new('summary', 'summary', [CompletionResultType]::ParameterValue, 'Say who came, on which routes, with what result and when')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Write the usual files of receipts, from the log or from an archive')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;door;receipts;list' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--issuer-key', '--issuer-key', [CompletionResultType]::ParameterName, 'The public key of another door that shares the log. This and the next can be repeated')
            [CompletionResult]::new('--receipts', '--receipts', [CompletionResultType]::ParameterName, 'The receipts folder of another door that shares the log')
            [CompletionResult]::new('--archive', '--archive', [CompletionResultType]::ParameterName, 'Read this archive of `door prune`, and not the log. It can be repeated')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this agent, whether it proved its name or claimed it. This and the next can be repeated')
            [CompletionResult]::new('--route', '--route', [CompletionResultType]::ParameterName, 'Only this route')
            [CompletionResult]::new('--decision', '--decision', [CompletionResultType]::ParameterName, 'Only what the policy allowed, or denied')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only requests from this time on: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 7d or 90m')
            [CompletionResult]::new('--until', '--until', [CompletionResultType]::ParameterName, 'Only requests up to this time; a date means its whole day')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;receipts;summary' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--issuer-key', '--issuer-key', [CompletionResultType]::ParameterName, 'The public key of another door that shares the log. This and the next can be repeated')
            [CompletionResult]::new('--receipts', '--receipts', [CompletionResultType]::ParameterName, 'The receipts folder of another door that shares the log')
            [CompletionResult]::new('--archive', '--archive', [CompletionResultType]::ParameterName, 'Read this archive of `door prune`, and not the log. It can be repeated')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this agent, whether it proved its name or claimed it. This and the next can be repeated')
            [CompletionResult]::new('--route', '--route', [CompletionResultType]::ParameterName, 'Only this route')
            [CompletionResult]::new('--decision', '--decision', [CompletionResultType]::ParameterName, 'Only what the policy allowed, or denied')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only requests from this time on: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 7d or 90m')
            [CompletionResult]::new('--until', '--until', [CompletionResultType]::ParameterName, 'Only requests up to this time; a date means its whole day')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;receipts;export' {
            [CompletionResult]::new('--out', '--out', [CompletionResultType]::ParameterName, 'The folder; a receipt that is there already stays as it is')
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--issuer-key', '--issuer-key', [CompletionResultType]::ParameterName, 'The public key of another door that shares the log. This and the next can be repeated')
            [CompletionResult]::new('--receipts', '--receipts', [CompletionResultType]::ParameterName, 'The receipts folder of another door that shares the log')
            [CompletionResult]::new('--archive', '--archive', [CompletionResultType]::ParameterName, 'Read this archive of `door prune`, and not the log. It can be repeated')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Only this agent, whether it proved its name or claimed it. This and the next can be repeated')
            [CompletionResult]::new('--route', '--route', [CompletionResultType]::ParameterName, 'Only this route')
            [CompletionResult]::new('--decision', '--decision', [CompletionResultType]::ParameterName, 'Only what the policy allowed, or denied')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only requests from this time on: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 7d or 90m')
            [CompletionResult]::new('--until', '--until', [CompletionResultType]::ParameterName, 'Only requests up to this time; a date means its whole day')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--no-salts', '--no-salts', [CompletionResultType]::ParameterName, 'Leave out the salts')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;receipts;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List receipts, oldest first')
            [CompletionResult]::new('summary', 'summary', [CompletionResultType]::ParameterValue, 'Say who came, on which routes, with what result and when')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Write the usual files of receipts, from the log or from an archive')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;door;receipts;help;list' {
            break
        }
        'frontdoor;door;receipts;help;summary' {
            break
        }
        'frontdoor;door;receipts;help;export' {
            break
        }
        'frontdoor;door;receipts;help;help' {
            break
        }
        'frontdoor;door;head' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;audit' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--issuer-key', '--issuer-key', [CompletionResultType]::ParameterName, 'The public key of another door that shares the log. This and the next can be repeated')
            [CompletionResult]::new('--receipts', '--receipts', [CompletionResultType]::ParameterName, 'The receipts folder of another door that shares the log')
            [CompletionResult]::new('--older', '--older', [CompletionResultType]::ParameterName, 'A tree head that the log must extend: what `door head` printed, or a receipt')
            [CompletionResult]::new('--principal-key', '--principal-key', [CompletionResultType]::ParameterName, 'The public key of a principal whose grants the door trusted earlier. It can be repeated')
            [CompletionResult]::new('--log', '--log', [CompletionResultType]::ParameterName, 'Read this log file in place of the door''s log')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;prune' {
            [CompletionResult]::new('--before', '--before', [CompletionResultType]::ParameterName, 'Prune the requests that came before this: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 90d')
            [CompletionResult]::new('--archive', '--archive', [CompletionResultType]::ParameterName, 'First add the receipts to this gzip file, and their salts to FILE.salts')
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('--issuer-key', '--issuer-key', [CompletionResultType]::ParameterName, 'The public key of another door that shares the log. This and the next can be repeated')
            [CompletionResult]::new('--receipts', '--receipts', [CompletionResultType]::ParameterName, 'The receipts folder of another door that shares the log')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Only say what it would delete')
            [CompletionResult]::new('--adopt', '--adopt', [CompletionResultType]::ParameterName, 'Also sign for the hashes that another program''s prune left in the log')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;new-log' {
            [CompletionResult]::new('--door', '--door', [CompletionResultType]::ParameterName, 'The door''s configuration')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;log' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run a log that several doors share, in a file or in PostgreSQL')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;door;log;serve' {
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The Ed25519 private key that signs the tree heads; doors list its public key in log.keys')
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'Keep the log in this file')
            [CompletionResult]::new('--postgres-env', '--postgres-env', [CompletionResultType]::ParameterName, 'Keep the log in the PostgreSQL database whose URL is in this environment variable')
            [CompletionResult]::new('--token-env', '--token-env', [CompletionResultType]::ParameterName, 'Take entries, and give them out, only with the token in this environment variable; needed beyond loopback')
            [CompletionResult]::new('--log-id', '--log-id', [CompletionResultType]::ParameterName, 'The log''s name, which every tree head then carries')
            [CompletionResult]::new('--port', '--port', [CompletionResultType]::ParameterName, 'The port; 0 picks a free one')
            [CompletionResult]::new('--host', '--host', [CompletionResultType]::ParameterName, 'The address to listen on')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The format of the result: text, json')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('--append-only', '--append-only', [CompletionResultType]::ParameterName, 'Refuse `door prune`, so that no door can take an entry out')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'frontdoor;door;log;help' {
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run a log that several doors share, in a file or in PostgreSQL')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;door;log;help;serve' {
            break
        }
        'frontdoor;door;log;help;help' {
            break
        }
        'frontdoor;door;help' {
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a new door: its keys, door.json, a policy with its tests, and an empty list of revoked grants')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run the door: decide each request with the policy, relay or refuse it, and sign a receipt')
            [CompletionResult]::new('grant', 'grant', [CompletionResultType]::ParameterValue, 'Issue a short-lived grant that lets an agent use some routes, or narrow an existing one')
            [CompletionResult]::new('revoke', 'revoke', [CompletionResultType]::ParameterValue, 'Revoke a grant, and every grant that was narrowed from it')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check receipts: their signatures, grants, digests and places in the log')
            [CompletionResult]::new('disclose', 'disclose', [CompletionResultType]::ParameterValue, 'Open some of a receipt''s withheld values to somebody else, who checks them with `door verify --disclosure`')
            [CompletionResult]::new('receipts', 'receipts', [CompletionResultType]::ParameterValue, 'List, sum up and export the receipts in a door''s log')
            [CompletionResult]::new('head', 'head', [CompletionResultType]::ParameterValue, 'Print the log''s latest signed tree head, for an auditor to keep')
            [CompletionResult]::new('audit', 'audit', [CompletionResultType]::ParameterValue, 'Check that the log and the receipts are whole, and that nothing was taken out')
            [CompletionResult]::new('prune', 'prune', [CompletionResultType]::ParameterValue, 'Delete old receipts, and leave only their hashes in the log')
            [CompletionResult]::new('new-log', 'new-log', [CompletionResultType]::ParameterValue, 'Begin a new, empty log file, and keep the old one beside it')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Run a log that several doors share')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;door;help;init' {
            break
        }
        'frontdoor;door;help;serve' {
            break
        }
        'frontdoor;door;help;grant' {
            break
        }
        'frontdoor;door;help;revoke' {
            break
        }
        'frontdoor;door;help;verify' {
            break
        }
        'frontdoor;door;help;disclose' {
            break
        }
        'frontdoor;door;help;receipts' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List receipts, oldest first')
            [CompletionResult]::new('summary', 'summary', [CompletionResultType]::ParameterValue, 'Say who came, on which routes, with what result and when')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Write the usual files of receipts, from the log or from an archive')
            break
        }
        'frontdoor;door;help;receipts;list' {
            break
        }
        'frontdoor;door;help;receipts;summary' {
            break
        }
        'frontdoor;door;help;receipts;export' {
            break
        }
        'frontdoor;door;help;head' {
            break
        }
        'frontdoor;door;help;audit' {
            break
        }
        'frontdoor;door;help;prune' {
            break
        }
        'frontdoor;door;help;new-log' {
            break
        }
        'frontdoor;door;help;log' {
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run a log that several doors share, in a file or in PostgreSQL')
            break
        }
        'frontdoor;door;help;log;serve' {
            break
        }
        'frontdoor;door;help;help' {
            break
        }
        'frontdoor;completion' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]')
            [CompletionResult]::new('--profile', '--profile', [CompletionResultType]::ParameterName, 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]')
            [CompletionResult]::new('--ca-file', '--ca-file', [CompletionResultType]::ParameterName, 'Also trust the certificates in this PEM file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out progress, remarks and a server''s log')
            [CompletionResult]::new('--dev-credentials', '--dev-credentials', [CompletionResultType]::ParameterName, 'Use the development credentials beyond loopback, as for an endpoint in a container')
            [CompletionResult]::new('-y', '-y', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Ask no questions: agree to each confirmation, and take each default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'frontdoor;help' {
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a commented frontdoor.toml and, if you like, an endpoint to build on')
            [CompletionResult]::new('smoke', 'smoke', [CompletionResultType]::ParameterValue, 'Check a Front Door from the calling agent''s side: each skill, each of its rules, and your scenarios')
            [CompletionResult]::new('mock', 'mock', [CompletionResultType]::ParameterValue, 'Run a local Front Door, and steer it from a test')
            [CompletionResult]::new('send', 'send', [CompletionResultType]::ParameterValue, 'Send one A2A message, and wait for its task to end or pause')
            [CompletionResult]::new('agent', 'agent', [CompletionResultType]::ParameterValue, 'Check an agent that calls a Front Door')
            [CompletionResult]::new('task', 'task', [CompletionResultType]::ParameterValue, 'Read or cancel an A2A task, or list the mock''s tasks and see what happened to one')
            [CompletionResult]::new('card', 'card', [CompletionResultType]::ParameterValue, 'Read an Agent Card')
            [CompletionResult]::new('review', 'review', [CompletionResultType]::ParameterValue, 'Decide the requests and answers that wait for a person')
            [CompletionResult]::new('webhook', 'webhook', [CompletionResultType]::ParameterValue, 'Check and load an endpoint; sign, verify, send, receive and replay webhooks (Standard Webhooks)')
            [CompletionResult]::new('request', 'request', [CompletionResultType]::ParameterValue, 'Sign and verify any HTTP request (Web Bot Auth)')
            [CompletionResult]::new('key', 'key', [CompletionResultType]::ParameterValue, 'Make signing keys, and publish and check key directories')
            [CompletionResult]::new('lint', 'lint', [CompletionResultType]::ParameterValue, 'Check door.json, its Cedar policy and frontdoor.toml for mistakes')
            [CompletionResult]::new('policy', 'policy', [CompletionResultType]::ParameterValue, 'Explain, test and prove what a door''s Cedar policy decides, and try a draft on past traffic')
            [CompletionResult]::new('door', 'door', [CompletionResultType]::ParameterValue, 'Run the door and its log, issue its grants, and search, audit and prune its receipts')
            [CompletionResult]::new('completion', 'completion', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'frontdoor;help;init' {
            break
        }
        'frontdoor;help;smoke' {
            break
        }
        'frontdoor;help;mock' {
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve a local Front Door, set up by frontdoor.toml or else as the demo tenant')
            [CompletionResult]::new('secrets', 'secrets', [CompletionResultType]::ParameterValue, 'Print the development secrets as NAME=value lines')
            [CompletionResult]::new('faults', 'faults', [CompletionResultType]::ParameterValue, 'Have the running mock fail its next calls')
            [CompletionResult]::new('answers', 'answers', [CompletionResultType]::ParameterValue, 'Give a skill''s next turns these answers, in place of its connector''s')
            [CompletionResult]::new('clock', 'clock', [CompletionResultType]::ParameterValue, 'Move the time of a mock that runs with --in-memory')
            [CompletionResult]::new('tasks', 'tasks', [CompletionResultType]::ParameterValue, 'The same as `task list`')
            [CompletionResult]::new('deliveries', 'deliveries', [CompletionResultType]::ParameterValue, 'List the webhooks and notices that the running mock has sent or is sending; the secret is the reviewer token')
            [CompletionResult]::new('simulate', 'simulate', [CompletionResultType]::ParameterValue, 'Say what a changed frontdoor.toml would have made of the recorded tasks')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Print each ended task''s exchange record as JSON Lines, oldest first')
            [CompletionResult]::new('reset', 'reset', [CompletionResultType]::ParameterValue, 'Have the running mock forget everything; keys and secrets stay')
            break
        }
        'frontdoor;help;mock;serve' {
            break
        }
        'frontdoor;help;mock;secrets' {
            break
        }
        'frontdoor;help;mock;faults' {
            break
        }
        'frontdoor;help;mock;answers' {
            break
        }
        'frontdoor;help;mock;clock' {
            break
        }
        'frontdoor;help;mock;tasks' {
            break
        }
        'frontdoor;help;mock;deliveries' {
            break
        }
        'frontdoor;help;mock;simulate' {
            break
        }
        'frontdoor;help;mock;export' {
            break
        }
        'frontdoor;help;mock;reset' {
            break
        }
        'frontdoor;help;send' {
            break
        }
        'frontdoor;help;agent' {
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check a calling agent against lost answers, rate limits, reviews, questions and failures')
            break
        }
        'frontdoor;help;agent;check' {
            break
        }
        'frontdoor;help;task' {
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Show a task as its calling agent sees it')
            [CompletionResult]::new('cancel', 'cancel', [CompletionResultType]::ParameterValue, 'Cancel a task that has not ended')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the mock''s tasks, oldest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show all that happened to one of the mock''s tasks, as the console does')
            break
        }
        'frontdoor;help;task;get' {
            break
        }
        'frontdoor;help;task;cancel' {
            break
        }
        'frontdoor;help;task;list' {
            break
        }
        'frontdoor;help;task;show' {
            break
        }
        'frontdoor;help;card' {
            [CompletionResult]::new('get', 'get', [CompletionResultType]::ParameterValue, 'Show an agent''s card: its endpoints, its skills, and whether its signatures verify')
            break
        }
        'frontdoor;help;card;get' {
            break
        }
        'frontdoor;help;review' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the reviews that wait for a decision, oldest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a review: the amount, the reason, the caller and what changed, then the whole exchange')
            [CompletionResult]::new('approve', 'approve', [CompletionResultType]::ParameterValue, 'Approve reviews: send each held request, or release each held answer')
            [CompletionResult]::new('reject', 'reject', [CompletionResultType]::ParameterValue, 'Reject reviews, and so their tasks; with several IDs or with filters it asks first')
            [CompletionResult]::new('watch', 'watch', [CompletionResultType]::ParameterValue, 'Show each review as it opens, and approve, reject or skip it')
            break
        }
        'frontdoor;help;review;list' {
            break
        }
        'frontdoor;help;review;show' {
            break
        }
        'frontdoor;help;review;approve' {
            break
        }
        'frontdoor;help;review;reject' {
            break
        }
        'frontdoor;help;review;watch' {
            break
        }
        'frontdoor;help;webhook' {
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Test an endpoint against every duty that the Front Door guide gives it')
            [CompletionResult]::new('load', 'load', [CompletionResultType]::ParameterValue, 'Send new tasks at a fixed rate, and report how many would have failed')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Judge a saved webhook''s signature and its age, and name the cause of a failure')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign a body as a Standard Webhook, and print its headers')
            [CompletionResult]::new('send', 'send', [CompletionResultType]::ParameterValue, 'Deliver one webhook as Front Door would, and show what the calling agent would see')
            [CompletionResult]::new('listen', 'listen', [CompletionResultType]::ParameterValue, 'Receive webhooks: verify, show and record each, then answer it or forward it')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the journal of what the mock, `send`, `listen` and `replay` handled, newest first')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a journal entry: its body, and each attempt with its headers and answer')
            [CompletionResult]::new('replay', 'replay', [CompletionResultType]::ParameterValue, 'Send journal entries or captures again, and show how each answer differs from the recorded one')
            break
        }
        'frontdoor;help;webhook;check' {
            break
        }
        'frontdoor;help;webhook;load' {
            break
        }
        'frontdoor;help;webhook;verify' {
            break
        }
        'frontdoor;help;webhook;sign' {
            break
        }
        'frontdoor;help;webhook;send' {
            break
        }
        'frontdoor;help;webhook;listen' {
            break
        }
        'frontdoor;help;webhook;list' {
            break
        }
        'frontdoor;help;webhook;show' {
            break
        }
        'frontdoor;help;webhook;replay' {
            break
        }
        'frontdoor;help;request' {
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign an HTTP request with Web Bot Auth, and print it or send it')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check a saved request''s Web Bot Auth signature, as Front Door would')
            break
        }
        'frontdoor;help;request;sign' {
            break
        }
        'frontdoor;help;request;verify' {
            break
        }
        'frontdoor;help;key' {
            [CompletionResult]::new('generate', 'generate', [CompletionResultType]::ParameterValue, 'Make a private key, in a new file that only you can read')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a key''s keyid, its algorithm and its public half')
            [CompletionResult]::new('directory', 'directory', [CompletionResultType]::ParameterValue, 'Print the public halves of keys as a JWK Set, to pin or to publish')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Serve a key directory, signed with each private key')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Check an origin''s key directory, step by step, against what Front Door requires')
            break
        }
        'frontdoor;help;key;generate' {
            break
        }
        'frontdoor;help;key;show' {
            break
        }
        'frontdoor;help;key;directory' {
            break
        }
        'frontdoor;help;key;serve' {
            break
        }
        'frontdoor;help;key;check' {
            break
        }
        'frontdoor;help;lint' {
            break
        }
        'frontdoor;help;policy' {
            [CompletionResult]::new('eval', 'eval', [CompletionResultType]::ParameterValue, 'Show what the door would decide about a request, and why')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run a file of requests against the policy, and compare each decision with the expected one')
            [CompletionResult]::new('prove', 'prove', [CompletionResultType]::ParameterValue, 'Prove a claim about every request that the policy allows, or show one that breaks it')
            [CompletionResult]::new('simulate', 'simulate', [CompletionResultType]::ParameterValue, 'Say what a draft policy would have changed on the door''s past traffic')
            break
        }
        'frontdoor;help;policy;eval' {
            break
        }
        'frontdoor;help;policy;test' {
            break
        }
        'frontdoor;help;policy;prove' {
            break
        }
        'frontdoor;help;policy;simulate' {
            break
        }
        'frontdoor;help;door' {
            [CompletionResult]::new('init', 'init', [CompletionResultType]::ParameterValue, 'Write a new door: its keys, door.json, a policy with its tests, and an empty list of revoked grants')
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run the door: decide each request with the policy, relay or refuse it, and sign a receipt')
            [CompletionResult]::new('grant', 'grant', [CompletionResultType]::ParameterValue, 'Issue a short-lived grant that lets an agent use some routes, or narrow an existing one')
            [CompletionResult]::new('revoke', 'revoke', [CompletionResultType]::ParameterValue, 'Revoke a grant, and every grant that was narrowed from it')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check receipts: their signatures, grants, digests and places in the log')
            [CompletionResult]::new('disclose', 'disclose', [CompletionResultType]::ParameterValue, 'Open some of a receipt''s withheld values to somebody else, who checks them with `door verify --disclosure`')
            [CompletionResult]::new('receipts', 'receipts', [CompletionResultType]::ParameterValue, 'List, sum up and export the receipts in a door''s log')
            [CompletionResult]::new('head', 'head', [CompletionResultType]::ParameterValue, 'Print the log''s latest signed tree head, for an auditor to keep')
            [CompletionResult]::new('audit', 'audit', [CompletionResultType]::ParameterValue, 'Check that the log and the receipts are whole, and that nothing was taken out')
            [CompletionResult]::new('prune', 'prune', [CompletionResultType]::ParameterValue, 'Delete old receipts, and leave only their hashes in the log')
            [CompletionResult]::new('new-log', 'new-log', [CompletionResultType]::ParameterValue, 'Begin a new, empty log file, and keep the old one beside it')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Run a log that several doors share')
            break
        }
        'frontdoor;help;door;init' {
            break
        }
        'frontdoor;help;door;serve' {
            break
        }
        'frontdoor;help;door;grant' {
            break
        }
        'frontdoor;help;door;revoke' {
            break
        }
        'frontdoor;help;door;verify' {
            break
        }
        'frontdoor;help;door;disclose' {
            break
        }
        'frontdoor;help;door;receipts' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List receipts, oldest first')
            [CompletionResult]::new('summary', 'summary', [CompletionResultType]::ParameterValue, 'Say who came, on which routes, with what result and when')
            [CompletionResult]::new('export', 'export', [CompletionResultType]::ParameterValue, 'Write the usual files of receipts, from the log or from an archive')
            break
        }
        'frontdoor;help;door;receipts;list' {
            break
        }
        'frontdoor;help;door;receipts;summary' {
            break
        }
        'frontdoor;help;door;receipts;export' {
            break
        }
        'frontdoor;help;door;head' {
            break
        }
        'frontdoor;help;door;audit' {
            break
        }
        'frontdoor;help;door;prune' {
            break
        }
        'frontdoor;help;door;new-log' {
            break
        }
        'frontdoor;help;door;log' {
            [CompletionResult]::new('serve', 'serve', [CompletionResultType]::ParameterValue, 'Run a log that several doors share, in a file or in PostgreSQL')
            break
        }
        'frontdoor;help;door;log;serve' {
            break
        }
        'frontdoor;help;completion' {
            break
        }
        'frontdoor;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
