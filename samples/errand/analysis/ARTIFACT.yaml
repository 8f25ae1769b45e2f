type: agentic-system-analyses/types/agentic-system-analysis-set.md
members:
  boundary.md:
    sha256: 6411a6ef45b0b7049ef87cf8f9385cb3681326504acd755b22da8a53b0a7a4f1
  runtime.md:
    sha256: 147c27b1de8d144627364e59156ee46a5ca420c1e3f764afffec209e0a382d86
  memory.md:
    sha256: fb32751c051b7d9349bef93f52644b649637e41adc827554f8a9ce2160dfd08f
  epistemic.md:
    sha256: 5555f77ff7411dcecbe6cb3481fc164b323e964f975b1b5f1262212922721f2b
  workflow.md:
    sha256: 2af7b8f20cfb3277300eb86e82cdeaafa54b5d476bf3ad8f409be7788da97ba8
  reconciliation.md:
    sha256: ad965357dd471446bd1d5725fc5e093298639f5d1f3cc7db32d3192eb4f185fd
  memory-profile.md:
    sha256: 49dafb8211d93fa157596256a1d589aa7bbf6481469561a17f320f0ccb927a50
  synthesis.md:
    sha256: d0bffbc6d6388905a82103016eb3c7611108b6fff473cd5fca69e8a82468873c
  report-verification.md:
    sha256: 055592799f799a90788a4c532a4eb228a9132974ec2ab1f17a1a16eb7a44e418
  profile-verification.md:
    sha256: dead79cc410aa7f7f6f627f0c4815366fa72c8b4e341e7973133e99e053258a6
  synthesis-verification.md:
    sha256: af5bcf0a35e8b5d83e58bb98d0c560096b915dff1c72489a9edc7834fa2fed48
  overview.md:
    sha256: 9a1ecd242d4e89e600c3dd32d5db9e9fdfa86fc6fb9101f9884c07b0af67ac23
