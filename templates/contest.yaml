# yaml-language-server: $schema=.ojpack/contest.schema.json
name: NAME
# The problems' folders, in order: A, B, C. To add one, run "ojpack init FOLDER" here, and add FOLDER to this list.
problems: [PROBLEMS]

# rules: csp                               # or ioi, or icpc
# roster: roster.csv                       # its first column names the contestants
# limits: { time: 1 s, memory: 256 MB }    # for each problem that states none
# languages: { java: { time_factor: 2 } }
