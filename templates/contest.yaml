# yaml-language-server: $schema=.ojpack/contest.schema.json
name: NAME
# The problems' folders, in order: A, B, C. "ojpack init FOLDER" starts another one.
problems: [PROBLEMS]

# rules: csp                               # or ioi, or icpc
# roster: roster.csv                       # its first column names the contestants
# limits: { time: 1 s, memory: 256 MB }    # for each problem that states none
# languages: { java: { time_factor: 2 } }
