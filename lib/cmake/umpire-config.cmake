# Gives the targets umpire::umpire and umpire::umpire_static, and the function umpire_embed.
include("${CMAKE_CURRENT_LIST_DIR}/umpire-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/UmpireEmbed.cmake")
