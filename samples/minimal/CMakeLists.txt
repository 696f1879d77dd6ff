cmake_minimum_required(VERSION 3.14)
project(minimal C)

find_package(Beckon 1.0 REQUIRED)

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE Beckon::beckon)
