# Its world lends bulky.c some threads.
name: host
