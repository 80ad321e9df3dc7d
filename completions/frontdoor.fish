# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_frontdoor_global_optspecs
    string join \n v/version o/output= q/quiet config= profile= ca-file= dev-credentials y/yes h/help
end

function __fish_frontdoor_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_frontdoor_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_frontdoor_using_subcommand
    set -l cmd (__fish_frontdoor_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c frontdoor -n "__fish_frontdoor_needs_command" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_needs_command" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_needs_command" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_needs_command" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_needs_command" -s v -l version -d 'Print the version'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "init" -d 'Write a commented frontdoor.toml and, if you like, an endpoint to build on'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "smoke" -d 'Check a Front Door from the calling agent\'s side: each skill, each of its rules, and your scenarios'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "mock" -d 'Run a local Front Door, and steer it from a test'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "send" -d 'Send one A2A message, and wait for its task to end or pause'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "agent" -d 'Check an agent that calls a Front Door'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "task" -d 'Read or cancel an A2A task, or list the mock\'s tasks and see what happened to one'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "card" -d 'Read an Agent Card'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "review" -d 'Decide the requests and answers that wait for a person'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "webhook" -d 'Check and load an endpoint; sign, verify, send, receive and replay webhooks (Standard Webhooks)'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "request" -d 'Sign and verify any HTTP request (Web Bot Auth)'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "key" -d 'Make signing keys, and publish and check key directories'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "lint" -d 'Check door.json, its Cedar policy and frontdoor.toml for mistakes'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "policy" -d 'Explain, test and prove what a door\'s Cedar policy decides, and try a draft on past traffic'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "door" -d 'Run the door and its log, issue its grants, and search, audit and prune its receipts'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "completion" -d 'Print a shell\'s completion script'
complete -c frontdoor -n "__fish_frontdoor_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -l name -d 'The business\'s name, for its Agent Card [default: My Business]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -l id -d 'Its Front Door id, which is also the start of its address [default: made from the name]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -l starter -d 'Also write an endpoint that verifies, acts once and keeps its answers in SQLite [default: none]' -r -f -a "node\t'endpoint.mjs, for Node 20 with no package'
python\t'endpoint.py, for Python 3.11 with no package'
express\t'endpoint.mjs, for Express 4 or 5'
fastapi\t'endpoint.py, for FastAPI'
none\t'Only frontdoor.toml'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand init" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l forward-to -d 'Have that mock send every skill to this webhook' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l run -d 'Start the endpoint with this shell command, with the secrets in its environment, and stop it afterwards' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l effects -d 'A shell command that prints how many times the business has acted so far' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l fresh -d 'A shell command that prints a JSON object, to merge into the sample of each new task' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l wait -d 'Wait this long, such as 30s, for a target that is still starting' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l replica -d 'A second instance of the endpoint, which must know the ids that the first has answered' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l notices-to -d 'Where review notices go [default: the `url` of [notices] in frontdoor.toml]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -s H -l header -d 'A header for a proxy in front of the target, as \'Name: value\', or @FILE with one a line. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l skip -d 'Set this check or group aside, and report it as skipped. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l only -d 'Only this check, this group, or the checks whose ids start so. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l junit -d 'Also write the checks to this file, as JUnit XML' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l key -d 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l signature-agent -d 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l signature-form -d 'How to write Signature-Agent [default: dictionary]' -r -f -a "dictionary\t'sig1="https://…", as the working group\'s draft has it'
legacy\t'"https://…", as earlier drafts had it'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l alg -d 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]' -r -f -a "ed25519\t''
ecdsa-p256-sha256\t''
ecdsa-p384-sha384\t''
rsa-pss-sha512\t''
rsa-v1_5-sha256\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -s o -l output -d 'The format of the result: text, json, github' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l mock -d 'Run against a private mock in memory, not a running Front Door'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l dry-run -d 'List the checks, and the requests that may make your systems act. Send nothing'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l no-rate-limit -d 'Do not slow down for the rate limit, as for a mock that was started without one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l strict -d 'Exit 1 on a warning or an inconclusive check too'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l no-digest -d 'Leave the body out of the signature, to see how that is received'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand smoke" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "serve" -d 'Serve a local Front Door, set up by frontdoor.toml or else as the demo tenant'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "secrets" -d 'Print the development secrets as NAME=value lines'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "faults" -d 'Have the running mock fail its next calls'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "answers" -d 'Give a skill\'s next turns these answers, in place of its connector\'s'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "clock" -d 'Move the time of a mock that runs with --in-memory'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "tasks" -d 'The same as `task list`'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "deliveries" -d 'List the webhooks and notices that the running mock has sent or is sending; the secret is the reviewer token'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "simulate" -d 'Say what a changed frontdoor.toml would have made of the recorded tasks'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "export" -d 'Print each ended task\'s exchange record as JSON Lines, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "reset" -d 'Have the running mock forget everything; keys and secrets stay'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and not __fish_seen_subcommand_from serve secrets faults answers clock tasks deliveries simulate export reset help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l port -d 'The port; 0 picks a free one' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l host -d 'The address to listen on' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l forward-to -d 'Send every skill to this webhook' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l auto-approve -d 'Approve every review after this long, such as 20s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l auto-decline -d 'Reject every review after this long' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l no-rate-limit -d 'Lift the limit per minute and the daily budget'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l in-memory -d 'Keep no task on disk'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from serve" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from secrets" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from secrets" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from secrets" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from secrets" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from secrets" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from secrets" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from secrets" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from secrets" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l method -d 'Only SendMessage, GetTask or CancelTask, in either version of A2A' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l skill -d 'Only the calls about this skill' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l times -d 'How many calls fail [default: 1]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l after -d 'Spare so many matching calls first' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l status -d 'For server-error [default: 503]. With it, lose-answer answers as a gateway would, and keeps the connection' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l retry-after -d 'For rate-limit [default: 60]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l delay -d 'For delay: how long the answer is held back, such as 3s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from faults" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -l skill -d 'The skill' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from answers" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -l advance -d 'How far, such as 61s or 31d' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from clock" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l state -d 'Only those in this state, such as failed or input-required' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l skill -d 'Only this skill\'s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l agent -d 'Only this verified agent\'s, such as agent.example; `unsigned` is every caller that is not verified' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l since -d 'Only those that started since then: a time, a date in UTC, or an age such as 2h' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from tasks" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from deliveries" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l state -d 'Only those in this state, such as failed or input-required' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l skill -d 'Only this skill\'s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l agent -d 'Only this verified agent\'s, such as agent.example; `unsigned` is every caller that is not verified' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l since -d 'Only those that started since then: a time, a date in UTC, or an age such as 2h' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from simulate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from export" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from reset" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "serve" -d 'Serve a local Front Door, set up by frontdoor.toml or else as the demo tenant'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "secrets" -d 'Print the development secrets as NAME=value lines'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "faults" -d 'Have the running mock fail its next calls'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "answers" -d 'Give a skill\'s next turns these answers, in place of its connector\'s'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "clock" -d 'Move the time of a mock that runs with --in-memory'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "tasks" -d 'The same as `task list`'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "deliveries" -d 'List the webhooks and notices that the running mock has sent or is sending; the secret is the reviewer token'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "simulate" -d 'Say what a changed frontdoor.toml would have made of the recorded tasks'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "export" -d 'Print each ended task\'s exchange record as JSON Lines, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "reset" -d 'Have the running mock forget everything; keys and secrets stay'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand mock; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l skill -d 'The skill to ask for. Front Door needs one on a task\'s first message' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l text -d 'A text part; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l data -d 'A data part from a JSON file, or from standard input for `-`; repeatable' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l file -d 'A file part from a path or a URL; repeatable. Front Door refuses these' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l media-type -d 'The media type of the part just before it' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l task-id -d 'Continue this task; for the local mock, the start of its id will do' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l context-id -d 'Start the task in this context' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l agent-name -d 'The name that the calling agent declares' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l metadata -d 'A JSON object for the message\'s metadata' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l expect -d 'Exit 1 unless the task is then in this state, such as completed or input-required' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l poll-interval -d 'The time between polls [default: 100ms, doubling to 2s]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -s e -l endpoint -d 'The JSON-RPC endpoint itself, without reading the Agent Card' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l tenant -d 'The tenant to name in every call [default: the one in the Agent Card]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l a2a-version -d 'The version of A2A to speak' -r -f -a "1.0\t''
0.3\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l bearer-env -d 'Send the bearer token that this environment variable holds' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -s H -l svc-param -d 'An extra header; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l key -d 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l signature-agent -d 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l signature-form -d 'How to write Signature-Agent [default: dictionary]' -r -f -a "dictionary\t'sig1="https://…", as the working group\'s draft has it'
legacy\t'"https://…", as earlier drafts had it'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l alg -d 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]' -r -f -a "ed25519\t''
ecdsa-p256-sha256\t''
ecdsa-p384-sha384\t''
rsa-pss-sha512\t''
rsa-v1_5-sha256\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l async -l no-wait -l return-immediately -d 'Print the first answer, without waiting for the task'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l wait -d 'Wait for the task, as is the default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l dry-run -d 'Print the request, and send nothing'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l verbose -d 'Also show the task\'s history'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l insecure -d 'Do not check the server\'s certificate'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l sign -d 'Sign with Web Bot Auth; any other signing flag implies it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l no-digest -d 'Leave the body out of the signature, to see how that is received'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand send" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -f -a "check" -d 'Check a calling agent against lost answers, rate limits, reviews, questions and failures'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and not __fish_seen_subcommand_from check help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l keys -d 'The public keys that the agent signs with, as a JWK Set, JWK or PEM; an agent that then signs nothing fails' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l timeout -d 'End the agent, with its children, when one case has taken this long' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l skip -d 'Set this check or group aside, and report it as skipped. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l only -d 'Only this check, this group, or the checks whose ids start so. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l junit -d 'Also write the checks to this file, as JUnit XML' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -s o -l output -d 'The format of the result: text, json, github' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l serial -d 'Run one case at a time, for an agent that cannot run beside itself'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l strict -d 'Exit 1 on a warning or an inconclusive check too'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from check" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from help" -f -a "check" -d 'Check a calling agent against lost answers, rate limits, reviews, questions and failures'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand agent; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -f -a "get" -d 'Show a task as its calling agent sees it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -f -a "cancel" -d 'Cancel a task that has not ended'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -f -a "list" -d 'List the mock\'s tasks, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -f -a "show" -d 'Show all that happened to one of the mock\'s tasks, as the console does'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and not __fish_seen_subcommand_from get cancel list show help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l history -d 'Ask for, and show, the newest N messages' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l poll-interval -d 'The time between polls [default: 100ms, doubling to 2s]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -s e -l endpoint -d 'The JSON-RPC endpoint itself, without reading the Agent Card' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l tenant -d 'The tenant to name in every call [default: the one in the Agent Card]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l a2a-version -d 'The version of A2A to speak' -r -f -a "1.0\t''
0.3\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l bearer-env -d 'Send the bearer token that this environment variable holds' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -s H -l svc-param -d 'An extra header; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l key -d 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l signature-agent -d 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l signature-form -d 'How to write Signature-Agent [default: dictionary]' -r -f -a "dictionary\t'sig1="https://…", as the working group\'s draft has it'
legacy\t'"https://…", as earlier drafts had it'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l alg -d 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]' -r -f -a "ed25519\t''
ecdsa-p256-sha256\t''
ecdsa-p384-sha384\t''
rsa-pss-sha512\t''
rsa-v1_5-sha256\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l wait -l watch -d 'Poll until the task ends or pauses'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l verbose -d 'Also show the task\'s history'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l insecure -d 'Do not check the server\'s certificate'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l sign -d 'Sign with Web Bot Auth; any other signing flag implies it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l no-digest -d 'Leave the body out of the signature, to see how that is received'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from get" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -s e -l endpoint -d 'The JSON-RPC endpoint itself, without reading the Agent Card' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l tenant -d 'The tenant to name in every call [default: the one in the Agent Card]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l a2a-version -d 'The version of A2A to speak' -r -f -a "1.0\t''
0.3\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l bearer-env -d 'Send the bearer token that this environment variable holds' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -s H -l svc-param -d 'An extra header; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l key -d 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l signature-agent -d 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l signature-form -d 'How to write Signature-Agent [default: dictionary]' -r -f -a "dictionary\t'sig1="https://…", as the working group\'s draft has it'
legacy\t'"https://…", as earlier drafts had it'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l alg -d 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]' -r -f -a "ed25519\t''
ecdsa-p256-sha256\t''
ecdsa-p384-sha384\t''
rsa-pss-sha512\t''
rsa-v1_5-sha256\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l insecure -d 'Do not check the server\'s certificate'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l sign -d 'Sign with Web Bot Auth; any other signing flag implies it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l no-digest -d 'Leave the body out of the signature, to see how that is received'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from cancel" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l state -d 'Only those in this state, such as failed or input-required' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l skill -d 'Only this skill\'s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l agent -d 'Only this verified agent\'s, such as agent.example; `unsigned` is every caller that is not verified' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l since -d 'Only those that started since then: a time, a date in UTC, or an age such as 2h' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -s a -l url -d 'The mock\'s address [env: FRONTDOOR_URL] [default: that of this project\'s running mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "get" -d 'Show a task as its calling agent sees it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "cancel" -d 'Cancel a task that has not ended'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the mock\'s tasks, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show all that happened to one of the mock\'s tasks, as the console does'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -f -a "get" -d 'Show an agent\'s card: its endpoints, its skills, and whether its signatures verify'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and not __fish_seen_subcommand_from get help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l card-key -d 'Exit 1 unless a key in this file signed the card: a JWK, a JWK Set or PEM' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l a2a-version -d 'The version of A2A to speak' -r -f -a "1.0\t''
0.3\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l bearer-env -d 'Send the bearer token that this environment variable holds' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -s H -l svc-param -d 'An extra header; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l key -d 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l signature-agent -d 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l signature-form -d 'How to write Signature-Agent [default: dictionary]' -r -f -a "dictionary\t'sig1="https://…", as the working group\'s draft has it'
legacy\t'"https://…", as earlier drafts had it'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l alg -d 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]' -r -f -a "ed25519\t''
ecdsa-p256-sha256\t''
ecdsa-p384-sha384\t''
rsa-pss-sha512\t''
rsa-v1_5-sha256\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l validate -d 'Exit 1 if the card breaks A2A, or is signed and does not verify'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l insecure -d 'Do not check the server\'s certificate'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l sign -d 'Sign with Web Bot Auth; any other signing flag implies it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l no-digest -d 'Leave the body out of the signature, to see how that is received'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from get" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from help" -f -a "get" -d 'Show an agent\'s card: its endpoints, its skills, and whether its signatures verify'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand card; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -f -a "list" -d 'List the reviews that wait for a decision, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -f -a "show" -d 'Show a review: the amount, the reason, the caller and what changed, then the whole exchange'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -f -a "approve" -d 'Approve reviews: send each held request, or release each held answer'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -f -a "reject" -d 'Reject reviews, and so their tasks; with several IDs or with filters it asks first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -f -a "watch" -d 'Show each review as it opens, and approve, reject or skip it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and not __fish_seen_subcommand_from list show approve reject watch help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l status -d 'List reviews with another status' -r -f -a "pending\t''
approved\t''
rejected\t''
canceled\t''
all\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l sort -d 'The order; `amount` puts the largest first' -r -f -a "oldest\t''
newest\t''
amount\t''
skill\t''
agent\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l field -d 'Show this field of the request as a column; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l via -d 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket\'s number' -r -f -a "zendesk\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l skill -d 'Only this skill\'s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l agent -d 'Only this verified agent\'s, such as agent.example; `unsigned` is every caller that is not verified' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l over -d 'Only those with a higher amount, such as 1000 or 1000USD' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l under -d 'Only those with a lower amount' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l older-than -d 'Only those that opened at least this long ago, such as 30m or 2d' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -l via -d 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket\'s number' -r -f -a "zendesk\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l note -d 'A note that the calling agent will read. On approving a held answer, it replaces the endpoint\'s message' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l reviewer -d 'Who decided, for the record' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l via -d 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket\'s number' -r -f -a "zendesk\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l skill -d 'Only this skill\'s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l agent -d 'Only this verified agent\'s, such as agent.example; `unsigned` is every caller that is not verified' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l over -d 'Only those with a higher amount, such as 1000 or 1000USD' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l under -d 'Only those with a lower amount' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l older-than -d 'Only those that opened at least this long ago, such as 30m or 2d' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l all -d 'Every pending review'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l report-agent -d 'Also report the verified agent, which counts toward `refuseAfterReports`'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from approve" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l note -d 'A note that the calling agent will read. On approving a held answer, it replaces the endpoint\'s message' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l reviewer -d 'Who decided, for the record' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l via -d 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket\'s number' -r -f -a "zendesk\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l skill -d 'Only this skill\'s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l agent -d 'Only this verified agent\'s, such as agent.example; `unsigned` is every caller that is not verified' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l over -d 'Only those with a higher amount, such as 1000 or 1000USD' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l under -d 'Only those with a lower amount' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l older-than -d 'Only those that opened at least this long ago, such as 30m or 2d' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l all -d 'Every pending review'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l report-agent -d 'Also report the verified agent, which counts toward `refuseAfterReports`'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from reject" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l reviewer -d 'Who decides, for the record' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l interval -d 'How often to look at the queue [default: 1s, or 5s with --via]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l via -d 'Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket\'s number' -r -f -a "zendesk\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -s a -l url -l agent-card -d 'A host, an origin, or an Agent Card\'s URL or file [env: FRONTDOOR_URL] [default: the local mock]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l timeout -d 'Give up after this long, such as 30s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from watch" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the reviews that wait for a decision, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a review: the amount, the reason, the caller and what changed, then the whole exchange'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from help" -f -a "approve" -d 'Approve reviews: send each held request, or release each held answer'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from help" -f -a "reject" -d 'Reject reviews, and so their tasks; with several IDs or with filters it asks first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from help" -f -a "watch" -d 'Show each review as it opens, and approve, reject or skip it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand review; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "check" -d 'Test an endpoint against every duty that the Front Door guide gives it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "load" -d 'Send new tasks at a fixed rate, and report how many would have failed'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "verify" -d 'Judge a saved webhook\'s signature and its age, and name the cause of a failure'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "sign" -d 'Sign a body as a Standard Webhook, and print its headers'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "send" -d 'Deliver one webhook as Front Door would, and show what the calling agent would see'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "listen" -d 'Receive webhooks: verify, show and record each, then answer it or forward it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "list" -d 'List the journal of what the mock, `send`, `listen` and `replay` handled, newest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "show" -d 'Show a journal entry: its body, and each attempt with its headers and answer'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "replay" -d 'Send journal entries or captures again, and show how each answer differs from the recorded one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and not __fish_seen_subcommand_from check load verify sign send listen list show replay help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l skill -d 'A skill that the endpoint serves. May be repeated [default: those routed to this URL, else to any webhook]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l timeout -d 'The time budget, 1 to 30 s [default: each skill\'s connector\'s]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l slow -d 'Also check that an id is still remembered after almost ten minutes, or after this long' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l run -d 'Start the endpoint with this shell command, with the secrets in its environment, and stop it afterwards' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l effects -d 'A shell command that prints how many times the business has acted so far' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l fresh -d 'A shell command that prints a JSON object, to merge into the sample of each new task' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l wait -d 'Wait this long, such as 30s, for a target that is still starting' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l replica -d 'A second instance of the endpoint, which must know the ids that the first has answered' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l notices-to -d 'Where review notices go [default: the `url` of [notices] in frontdoor.toml]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -s H -l header -d 'A header for a proxy in front of the target, as \'Name: value\', or @FILE with one a line. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l skip -d 'Set this check or group aside, and report it as skipped. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l only -d 'Only this check, this group, or the checks whose ids start so. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l junit -d 'Also write the checks to this file, as JUnit XML' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -s o -l output -d 'The format of the result: text, json, github' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l strict -d 'Exit 1 on a warning or an inconclusive check too'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from check" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l rate -d 'New tasks a second, from 0.1 to 20000' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l duration -d 'For how long, from 1s to 1h' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l skill -d 'A skill that the endpoint serves. May be repeated [default: those routed to this URL, else to any webhook]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l timeout -d 'The time budget, 1 to 30 s [default: each skill\'s connector\'s]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l run -d 'Start the endpoint with this shell command, with the secrets in its environment, and stop it afterwards' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l effects -d 'A shell command that prints how many times the business has acted so far' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l fresh -d 'A shell command that prints a JSON object, to merge into the sample of each new task' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l wait -d 'Wait this long, such as 30s, for a target that is still starting' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -s H -l header -d 'A header for a proxy in front of the target, as \'Name: value\', or @FILE with one a line. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l junit -d 'Also write the checks to this file, as JUnit XML' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -s o -l output -d 'The format of the result: text, json, github' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l strict -d 'Exit 1 on a warning or an inconclusive check too'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from load" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l at -d 'Judge the age as of this time, in Unix seconds or RFC 3339 [default: now]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -s H -l header -d 'A header; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l body -d 'The file that holds the body\'s exact bytes, or `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -s X -l method -d 'The method [default: POST with a body, else GET]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l endpoint-id -d 'The receiver\'s id, which a v2a signature also signs' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l explain -d 'Show each step of the check, and the exact bytes that are signed'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l no-search -d 'Do not search for the cause of a failure, which is slow on a file of many'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l id -d 'The webhook-id [default: the request\'s own, else a new one]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l at -l timestamp -d 'Sign as of this time, in Unix seconds or RFC 3339 [default: now]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l url -d 'The address that the printed request is for' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l print -d 'What to print [default: request for a capture, else headers]' -r -f -a "headers\t'The signature\'s headers, as `curl -H @FILE` takes them'
request\t'The whole request as raw HTTP, as `verify` takes it'
curl\t'A command for a POSIX shell that sends the request with curl'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -s H -l header -d 'A header; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l body -d 'The file that holds the body\'s exact bytes, or `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -s X -l method -d 'The method [default: POST with a body, else GET]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from sign" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l skill -d 'The skill [default: the first]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l text -d 'A text part; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l data -d 'A data part from a JSON file, or from standard input for `-`; repeatable' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l file -d 'A file part from a path or a URL; repeatable. Front Door refuses these' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l media-type -d 'The media type of the part just before it' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l caller -d 'Who is calling [default: the least that the skill admits]' -r -f -a "unsigned\t''
signed\t''
known\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l turn -d 'The turn\'s number. The first turn holds the sample, and the last what is given here' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l task-id -d 'The task\'s id [default: a new one]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l notice -d 'Send a review notice, signed with the notice secret' -r -f -a "opened\t''
decided\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l timeout -d 'The time budget, 1 to 30 s [default: the skill\'s connector\'s; for a notice, 5 s an attempt]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l approved -d 'Say that a reviewer approved the request'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l dry-run -d 'Print the signed request, and send nothing'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from send" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l port -d 'The port; 0 picks a free one' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l host -d 'The address to listen on' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l answer -d 'Answer with this JSON, or with completed, input_required, rejected or needs_human [default: completed]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l status -d 'Answer with this HTTP status and no body' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l forward-to -d 'Pass the same bytes and headers to this endpoint, and relay its answer' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from listen" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -l limit -d 'List at most this many' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -l task -d 'List only one task\'s, by its id or the start of it' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -l capture -d 'Print the last attempt\'s request as raw HTTP, with the body\'s exact bytes'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l to -d 'The endpoint [default: the entry\'s URL, or a capture\'s own if that is on loopback]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l notices-to -d 'The endpoint for review notices, if it is not the one for tasks' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l ignore -d 'Pass over differences here: `refundId` at any depth, `$.a.b[*].c` or `/a/b/0` from the top; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l timeout -d 'How long to wait for each answer, 1 to 30 s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -s H -l header -d 'A header for a proxy in front of the target, as \'Name: value\', or @FILE with one a line. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l secret-file -d 'Read the secret from this file, or from standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l new-id -d 'Give each a new webhook-id, so that the endpoint acts again'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l expect-same -d 'Exit 1 if an answer differs from the recorded one, or there is none to compare with'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l force -d 'Sign it afresh even if its own signature does not verify'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l ask-secret -d 'Ask for the secret at a hidden prompt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from replay" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "check" -d 'Test an endpoint against every duty that the Front Door guide gives it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "load" -d 'Send new tasks at a fixed rate, and report how many would have failed'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "verify" -d 'Judge a saved webhook\'s signature and its age, and name the cause of a failure'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "sign" -d 'Sign a body as a Standard Webhook, and print its headers'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "send" -d 'Deliver one webhook as Front Door would, and show what the calling agent would see'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "listen" -d 'Receive webhooks: verify, show and record each, then answer it or forward it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the journal of what the mock, `send`, `listen` and `replay` handled, newest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a journal entry: its body, and each attempt with its headers and answer'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "replay" -d 'Send journal entries or captures again, and show how each answer differs from the recorded one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand webhook; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -f -a "sign" -d 'Sign an HTTP request with Web Bot Auth, and print it or send it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -f -a "verify" -d 'Check a saved request\'s Web Bot Auth signature, as Front Door would'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and not __fish_seen_subcommand_from sign verify help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l capture -d 'A saved request to sign, or `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l at -d 'Sign as of this time, in Unix seconds or RFC 3339 [default: now]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l print -d 'What to print [default: request for a capture, else headers]' -r -f -a "headers\t'The signature\'s headers, as `curl -H @FILE` takes them'
request\t'The whole request as raw HTTP, as `verify` takes it'
curl\t'A command for a POSIX shell that sends the request with curl'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l accept-signature -d 'Sign as this Accept-Signature header asks' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l timeout -d 'How long each exchange may take' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l draft -d 'The revision of the Web Bot Auth draft to follow' -r -f -a "00\t'Signature-Agent names an origin, as Front Door expects'
01\t'Signature-Agent names the URL of the keys'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -s H -l header -d 'A header; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l body -d 'The file that holds the body\'s exact bytes, or `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -s X -l method -d 'The method [default: POST with a body, else GET]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l key -d 'The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l signature-agent -d 'The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l signature-form -d 'How to write Signature-Agent [default: dictionary]' -r -f -a "dictionary\t'sig1="https://…", as the working group\'s draft has it'
legacy\t'"https://…", as earlier drafts had it'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l alg -d 'The algorithm, for an RSA key that names none [default: rsa-pss-sha512]' -r -f -a "ed25519\t''
ecdsa-p256-sha256\t''
ecdsa-p384-sha384\t''
rsa-pss-sha512\t''
rsa-v1_5-sha256\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l curl -d 'The same as --print curl'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l send -d 'Send it, and print the answer: its body (up to 16 MB) on stdout, its status and headers on stderr'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l follow -d 'If a 401, 403 or 429 has an Accept-Signature, sign as it asks and send once more'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l no-digest -d 'Leave the body out of the signature, to see how that is received'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from sign" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l at -d 'Judge the age as of this time, in Unix seconds or RFC 3339 [default: now]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -s H -l header -d 'A header; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l body -d 'The file that holds the body\'s exact bytes, or `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -s X -l method -d 'The method [default: POST with a body, else GET]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l keys -d 'The agent\'s public keys: a JWK Set, a JWK or PEM' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l scheme -d 'The scheme that the signer used [default: the capture\'s, else https]' -r -f -a "http\t''
https\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l url -d 'The URL that the signer used, for flags or in place of the capture\'s' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l public-url -d 'The public address in front of a proxy, to try when explaining a failure' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l draft -d 'The revision of the Web Bot Auth draft to follow' -r -f -a "00\t'Signature-Agent names an origin, as Front Door expects'
01\t'Signature-Agent names the URL of the keys'"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l explain -d 'Show each step of the check, and the exact bytes that are signed'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l no-search -d 'Do not search for the cause of a failure, which is slow on a file of many'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from help" -f -a "sign" -d 'Sign an HTTP request with Web Bot Auth, and print it or send it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from help" -f -a "verify" -d 'Check a saved request\'s Web Bot Auth signature, as Front Door would'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand request; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -f -a "generate" -d 'Make a private key, in a new file that only you can read'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -f -a "show" -d 'Show a key\'s keyid, its algorithm and its public half'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -f -a "directory" -d 'Print the public halves of keys as a JWK Set, to pin or to publish'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -f -a "serve" -d 'Serve a key directory, signed with each private key'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -f -a "check" -d 'Check an origin\'s key directory, step by step, against what Front Door requires'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and not __fish_seen_subcommand_from generate show directory serve check help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -l out -d 'The file to make: PKCS #8 if it ends in .pem, else a JWK. An existing one is never replaced' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -l alg -d 'The algorithm' -r -f -a "ed25519\t''
ecdsa-p256-sha256\t''
ecdsa-p384-sha384\t''
rsa-pss-sha512\t''
rsa-v1_5-sha256\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from generate" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -l key -d 'The same as FILE' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -l pem -d 'Print only the public key, as PEM'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -l out -d 'Write it to this file, replacing it in one step. A private key\'s file is never replaced' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from directory" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -l port -d 'The port; 0 picks a free one' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -l host -d 'The address to listen on' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -l origin -d 'Sign responses only for this origin; repeatable [default: whichever host a request names]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from serve" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l key -d 'Also check that the keys in this file are listed' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l keyid -d 'Also check that the key with this thumbprint is listed' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l only -d 'Only this check, this group, or the checks whose ids start so. May be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l wait -d 'Wait this long, such as 30s, for a target that is still starting' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l junit -d 'Also write the checks to this file, as JUnit XML' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -s o -l output -d 'The format of the result: text, json, github' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from check" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "generate" -d 'Make a private key, in a new file that only you can read'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a key\'s keyid, its algorithm and its public half'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "directory" -d 'Print the public halves of keys as a JWK Set, to pin or to publish'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "serve" -d 'Serve a key directory, signed with each private key'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "check" -d 'Check an origin\'s key directory, step by step, against what Front Door requires'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l door-version -d 'The door\'s release, such as 0.16.6 or `latest` [default: the earliest that knows every key]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -s A -l allow -d 'Do not report these rules' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l explain -d 'Give a rule\'s reason, with a bad and a good example' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -s o -l output -d 'The format of the result: text, json, github, sarif' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l deny-warnings -d 'Exit 1 on a warning too'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l skip-environment -d 'Leave out what only the server has: the private key, absent key files, variables and folders'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l rules -d 'List the rules'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand lint" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -f -a "eval" -d 'Show what the door would decide about a request, and why'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -f -a "test" -d 'Run a file of requests against the policy, and compare each decision with the expected one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -f -a "prove" -d 'Prove a claim about every request that the policy allows, or show one that breaks it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -f -a "simulate" -d 'Say what a draft policy would have changed on the door\'s past traffic'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and not __fish_seen_subcommand_from eval test prove simulate help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l body -d 'The body, or @FILE, or @- for standard input. Its Content-Type is JSON unless -H says otherwise' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l pad-to -d 'Add spaces to the body until it has this many bytes' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -s H -l header -d 'A header, which acts as it would at the door; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l policy -d 'Use this policy in place of the door\'s `policyFile`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l door-version -d 'The release of the door, such as 0.16.6 or `latest` [default: the earliest that knows the file\'s keys]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l agent -d 'Arrive verified as this agent, with the route in its grant\'s scopes' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l principal -d 'The principal of that grant [default: principal]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l scope -d 'Another scope of that grant; repeatable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l grant -d 'What became of that grant [default: verified]' -r -f -a "verified\t''
out-of-scope\t''
invalid\t''
absent\t''
revoked\t''
wrong-sender\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l declared -d 'The name that it gives itself, which nothing checks' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l signature -d 'It is signed. Only a door with `webBotAuth` has a status other than `unchecked`' -r -f -a "verified\t''
invalid\t''
unavailable\t''
unchecked\t''
absent\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l signature-agent -d 'The origin that signed it; the signature is then verified' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l remote -l address -d 'The address that it connects from [default: 127.0.0.1]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l burst -d 'Arrivals from its source in the last 10 seconds, itself included [default: 1]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l minute -d 'The same for the last minute [default: the burst]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l challenge -d 'What became of its challenge token [default: absent]' -r -f -a "passed\t''
failed\t''
unavailable\t''
absent\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l fact -d 'Sets a member of `context.facts` that a later door works out, such as arrival.admission.lists=["partners"]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from eval" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l policy -d 'Use this policy in place of the door\'s `policyFile`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l door-version -d 'The release of the door, such as 0.16.6 or `latest` [default: the earliest that knows the file\'s keys]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l junit -d 'Also write the checks to this file, as JUnit XML' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -s o -l output -d 'The format of the result: text, json, github' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l require-coverage -d 'Fail when a policy decides no case, or no case falls under a route'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from test" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l route -d 'The route that the claims are about; repeatable [default: every route]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l timeout -d 'The time for each claim' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l policy -d 'Use this policy in place of the door\'s `policyFile`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l door-version -d 'The release of the door, such as 0.16.6 or `latest` [default: the earliest that knows the file\'s keys]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l at-most -d 'This member of the body is there, and is a whole number no greater than N' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l at-least -d 'The same, and no less than N' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l no-wider-than -d 'Nothing is allowed that this other policy refuses, under the same door.json' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l require -d 'Every allowed request meets this Cedar condition' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l only-verified -d 'Only verified agents are allowed'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from prove" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l policy -d 'The draft' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l issuer-key -d 'The public key of another door that shares the log. This and the next can be repeated' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l receipts -d 'The receipts folder of another door that shares the log' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l archive -d 'Read this archive of `door prune`, and not the log. It can be repeated' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l agent -d 'Only this agent, whether it proved its name or claimed it. This and the next can be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l route -d 'Only this route' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l decision -d 'Only what the policy allowed, or denied' -r -f -a "allow\t''
deny\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l since -d 'Only requests from this time on: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 7d or 90m' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l until -d 'Only requests up to this time; a date means its whole day' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l capture-key-env -d 'Open encrypted values with the capture key in this environment variable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l capture-key-file -d 'The same, with the key in this file, or on standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from simulate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from help" -f -a "eval" -d 'Show what the door would decide about a request, and why'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from help" -f -a "test" -d 'Run a file of requests against the policy, and compare each decision with the expected one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from help" -f -a "prove" -d 'Prove a claim about every request that the policy allows, or show one that breaks it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from help" -f -a "simulate" -d 'Say what a draft policy would have changed on the door\'s past traffic'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand policy; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "init" -d 'Write a new door: its keys, door.json, a policy with its tests, and an empty list of revoked grants'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "serve" -d 'Run the door: decide each request with the policy, relay or refuse it, and sign a receipt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "grant" -d 'Issue a short-lived grant that lets an agent use some routes, or narrow an existing one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "revoke" -d 'Revoke a grant, and every grant that was narrowed from it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "verify" -d 'Check receipts: their signatures, grants, digests and places in the log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "disclose" -d 'Open some of a receipt\'s withheld values to somebody else, who checks them with `door verify --disclosure`'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "receipts" -d 'List, sum up and export the receipts in a door\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "head" -d 'Print the log\'s latest signed tree head, for an auditor to keep'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "audit" -d 'Check that the log and the receipts are whole, and that nothing was taken out'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "prune" -d 'Delete old receipts, and leave only their hashes in the log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "new-log" -d 'Begin a new, empty log file, and keep the old one beside it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "log" -d 'Run a log that several doors share'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and not __fish_seen_subcommand_from init serve grant revoke verify disclose receipts head audit prune new-log log help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -l origin -d 'Your own server, to which the door relays what it allows' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from init" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l port -d 'The port; 0 picks a free one' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l host -d 'The address to listen on' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l admin-port -d 'Serve /metrics and /ready on this port of 127.0.0.1; 0 picks a free one' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l client-timeout -d 'How long a client may stay idle, take over its headers, or pause in sending or reading' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from serve" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l agent -d 'The agent\'s name, which policies see as Agent::"NAME"' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l scope -d 'A route that the agent may use; repeat it, or separate with commas [default with --parent: the parent\'s]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l key -d 'The private key of the principal, or with --parent of the parent\'s agent [default: the .key file beside a trusted principal key of door.json]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l principal -d 'Whom the agent acts for [default: the key file\'s name]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l ttl -d 'How long it holds [default: 15m, or less if the parent ends sooner]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l starts -d 'When it begins; the door allows for no difference between clocks [default: now]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l agent-key -d 'The agent\'s public key, with which it may pass on narrower grants' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l parent -d 'Narrow the grant in this file, or on standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l door -d 'The door to check the grant against [default: door.json, if it is there]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from grant" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from revoke" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l issuer-key -d 'The door\'s public key; needed unless --door is given. This and the next two can be repeated' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l principal-key -d 'The public key of a principal whose grants you trust' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l log-key -d 'The public key of a remote log' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l log -d 'Check each receipt against this log file too' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l log-id -d 'The name that a remote log\'s tree heads must carry' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l door -d 'Take the keys, the log file and the log\'s name from this door.json' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l disclosure -d 'Open withheld values with this disclosure. Repeat it for several receipts' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l capture-key-env -d 'Open encrypted values with the capture key in this environment variable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l capture-key-file -d 'The same, with the key in this file, or on standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l explain -d 'Show every receipt in words, with every check'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l door -d 'The door whose log has a receipt with no file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l archive -d 'Look for it in this archive of `door prune`, and not in the log' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l query -d 'The request\'s query string, as it was sent; \'\' for none' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l body -d 'The request\'s body, byte for byte' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l value -d 'Any other withheld value, as in execution.error=\'"text"\'' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l only -d 'Open only the paths that start with this; it can be repeated' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l salts -d 'The receipt\'s salts [default: those in the receipt\'s folder, or beside the archive]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l capture-key-env -d 'Open encrypted values with the capture key in this environment variable' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l capture-key-file -d 'The same, with the key in this file, or on standard input for `-`' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from disclose" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -f -a "list" -d 'List receipts, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -f -a "summary" -d 'Say who came, on which routes, with what result and when'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -f -a "export" -d 'Write the usual files of receipts, from the log or from an archive'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from receipts" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from head" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l issuer-key -d 'The public key of another door that shares the log. This and the next can be repeated' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l receipts -d 'The receipts folder of another door that shares the log' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l older -d 'A tree head that the log must extend: what `door head` printed, or a receipt' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l principal-key -d 'The public key of a principal whose grants the door trusted earlier. It can be repeated' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l log -d 'Read this log file in place of the door\'s log' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from audit" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l before -d 'Prune the requests that came before this: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 90d' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l archive -d 'First add the receipts to this gzip file, and their salts to FILE.salts' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l issuer-key -d 'The public key of another door that shares the log. This and the next can be repeated' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l receipts -d 'The receipts folder of another door that shares the log' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l dry-run -d 'Only say what it would delete'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l adopt -d 'Also sign for the hashes that another program\'s prune left in the log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from prune" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -l door -d 'The door\'s configuration' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -s o -l output -d 'The format of the result: text, json' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from new-log" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -f -a "serve" -d 'Run a log that several doors share, in a file or in PostgreSQL'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from log" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "init" -d 'Write a new door: its keys, door.json, a policy with its tests, and an empty list of revoked grants'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "serve" -d 'Run the door: decide each request with the policy, relay or refuse it, and sign a receipt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "grant" -d 'Issue a short-lived grant that lets an agent use some routes, or narrow an existing one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "revoke" -d 'Revoke a grant, and every grant that was narrowed from it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "verify" -d 'Check receipts: their signatures, grants, digests and places in the log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "disclose" -d 'Open some of a receipt\'s withheld values to somebody else, who checks them with `door verify --disclosure`'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "receipts" -d 'List, sum up and export the receipts in a door\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "head" -d 'Print the log\'s latest signed tree head, for an auditor to keep'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "audit" -d 'Check that the log and the receipts are whole, and that nothing was taken out'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "prune" -d 'Delete old receipts, and leave only their hashes in the log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "new-log" -d 'Begin a new, empty log file, and keep the old one beside it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "log" -d 'Run a log that several doors share'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand door; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand completion" -s o -l output -d 'Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`' -r -f -a "text\t''
json\t''
github\t''
sarif\t''"
complete -c frontdoor -n "__fish_frontdoor_using_subcommand completion" -l config -d 'The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand completion" -l profile -d 'Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]' -r
complete -c frontdoor -n "__fish_frontdoor_using_subcommand completion" -l ca-file -d 'Also trust the certificates in this PEM file' -r -F
complete -c frontdoor -n "__fish_frontdoor_using_subcommand completion" -s q -l quiet -d 'Leave out progress, remarks and a server\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand completion" -l dev-credentials -d 'Use the development credentials beyond loopback, as for an endpoint in a container'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand completion" -s y -l yes -d 'Ask no questions: agree to each confirmation, and take each default'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand completion" -s h -l help -d 'Print help'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "init" -d 'Write a commented frontdoor.toml and, if you like, an endpoint to build on'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "smoke" -d 'Check a Front Door from the calling agent\'s side: each skill, each of its rules, and your scenarios'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "mock" -d 'Run a local Front Door, and steer it from a test'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "send" -d 'Send one A2A message, and wait for its task to end or pause'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "agent" -d 'Check an agent that calls a Front Door'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "task" -d 'Read or cancel an A2A task, or list the mock\'s tasks and see what happened to one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "card" -d 'Read an Agent Card'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "review" -d 'Decide the requests and answers that wait for a person'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "webhook" -d 'Check and load an endpoint; sign, verify, send, receive and replay webhooks (Standard Webhooks)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "request" -d 'Sign and verify any HTTP request (Web Bot Auth)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "key" -d 'Make signing keys, and publish and check key directories'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "lint" -d 'Check door.json, its Cedar policy and frontdoor.toml for mistakes'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "policy" -d 'Explain, test and prove what a door\'s Cedar policy decides, and try a draft on past traffic'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "door" -d 'Run the door and its log, issue its grants, and search, audit and prune its receipts'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "completion" -d 'Print a shell\'s completion script'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and not __fish_seen_subcommand_from init smoke mock send agent task card review webhook request key lint policy door completion help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "serve" -d 'Serve a local Front Door, set up by frontdoor.toml or else as the demo tenant'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "secrets" -d 'Print the development secrets as NAME=value lines'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "faults" -d 'Have the running mock fail its next calls'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "answers" -d 'Give a skill\'s next turns these answers, in place of its connector\'s'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "clock" -d 'Move the time of a mock that runs with --in-memory'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "tasks" -d 'The same as `task list`'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "deliveries" -d 'List the webhooks and notices that the running mock has sent or is sending; the secret is the reviewer token'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "simulate" -d 'Say what a changed frontdoor.toml would have made of the recorded tasks'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "export" -d 'Print each ended task\'s exchange record as JSON Lines, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from mock" -f -a "reset" -d 'Have the running mock forget everything; keys and secrets stay'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from agent" -f -a "check" -d 'Check a calling agent against lost answers, rate limits, reviews, questions and failures'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from task" -f -a "get" -d 'Show a task as its calling agent sees it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from task" -f -a "cancel" -d 'Cancel a task that has not ended'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from task" -f -a "list" -d 'List the mock\'s tasks, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from task" -f -a "show" -d 'Show all that happened to one of the mock\'s tasks, as the console does'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from card" -f -a "get" -d 'Show an agent\'s card: its endpoints, its skills, and whether its signatures verify'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from review" -f -a "list" -d 'List the reviews that wait for a decision, oldest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from review" -f -a "show" -d 'Show a review: the amount, the reason, the caller and what changed, then the whole exchange'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from review" -f -a "approve" -d 'Approve reviews: send each held request, or release each held answer'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from review" -f -a "reject" -d 'Reject reviews, and so their tasks; with several IDs or with filters it asks first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from review" -f -a "watch" -d 'Show each review as it opens, and approve, reject or skip it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "check" -d 'Test an endpoint against every duty that the Front Door guide gives it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "load" -d 'Send new tasks at a fixed rate, and report how many would have failed'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "verify" -d 'Judge a saved webhook\'s signature and its age, and name the cause of a failure'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "sign" -d 'Sign a body as a Standard Webhook, and print its headers'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "send" -d 'Deliver one webhook as Front Door would, and show what the calling agent would see'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "listen" -d 'Receive webhooks: verify, show and record each, then answer it or forward it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "list" -d 'List the journal of what the mock, `send`, `listen` and `replay` handled, newest first'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "show" -d 'Show a journal entry: its body, and each attempt with its headers and answer'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from webhook" -f -a "replay" -d 'Send journal entries or captures again, and show how each answer differs from the recorded one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from request" -f -a "sign" -d 'Sign an HTTP request with Web Bot Auth, and print it or send it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from request" -f -a "verify" -d 'Check a saved request\'s Web Bot Auth signature, as Front Door would'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from key" -f -a "generate" -d 'Make a private key, in a new file that only you can read'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from key" -f -a "show" -d 'Show a key\'s keyid, its algorithm and its public half'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from key" -f -a "directory" -d 'Print the public halves of keys as a JWK Set, to pin or to publish'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from key" -f -a "serve" -d 'Serve a key directory, signed with each private key'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from key" -f -a "check" -d 'Check an origin\'s key directory, step by step, against what Front Door requires'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from policy" -f -a "eval" -d 'Show what the door would decide about a request, and why'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from policy" -f -a "test" -d 'Run a file of requests against the policy, and compare each decision with the expected one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from policy" -f -a "prove" -d 'Prove a claim about every request that the policy allows, or show one that breaks it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from policy" -f -a "simulate" -d 'Say what a draft policy would have changed on the door\'s past traffic'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "init" -d 'Write a new door: its keys, door.json, a policy with its tests, and an empty list of revoked grants'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "serve" -d 'Run the door: decide each request with the policy, relay or refuse it, and sign a receipt'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "grant" -d 'Issue a short-lived grant that lets an agent use some routes, or narrow an existing one'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "revoke" -d 'Revoke a grant, and every grant that was narrowed from it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "verify" -d 'Check receipts: their signatures, grants, digests and places in the log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "disclose" -d 'Open some of a receipt\'s withheld values to somebody else, who checks them with `door verify --disclosure`'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "receipts" -d 'List, sum up and export the receipts in a door\'s log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "head" -d 'Print the log\'s latest signed tree head, for an auditor to keep'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "audit" -d 'Check that the log and the receipts are whole, and that nothing was taken out'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "prune" -d 'Delete old receipts, and leave only their hashes in the log'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "new-log" -d 'Begin a new, empty log file, and keep the old one beside it'
complete -c frontdoor -n "__fish_frontdoor_using_subcommand help; and __fish_seen_subcommand_from door" -f -a "log" -d 'Run a log that several doors share'
